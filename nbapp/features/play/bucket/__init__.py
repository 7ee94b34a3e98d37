"""The card table of Bucket List."""
