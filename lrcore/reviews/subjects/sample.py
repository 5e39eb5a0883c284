"""A made-up shop to try the product on. Its reviews are model-written; docs/subjects.md tells their story."""

from lrcore.paths import DATA

SAMPLE_SHOP = DATA / "sample_shop.csv"
