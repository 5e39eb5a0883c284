"""The steps of a paper, from the baseline table to the nomogram, and the chapter that reports them."""
