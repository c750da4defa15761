"""The experiments of Liu et al. (2015): co-training against other learners, as labels grow."""
