"""PDFs to print: `paper` and `boards` are the basics, and `printout` puts a map's cards together."""
