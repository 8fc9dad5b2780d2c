"""One file for each rule that is a sequence. They set facts, and the packs price them. None imports another."""
