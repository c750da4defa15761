"""The two neural encoders: one reads a whole post, the other a single sentence."""
