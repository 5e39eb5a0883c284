from lrcore.ui.reviews.model_page import forward_to

forward_to("words")
