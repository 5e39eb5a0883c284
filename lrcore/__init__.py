"""Logit Lab: logistic regression for the lecture room and for shop reviews."""
