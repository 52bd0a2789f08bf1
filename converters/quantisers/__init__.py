"""One file for each target. It has a class `Quantiser`, which makes a variant of the fp32 port."""
