"""The model bundle, the ONNX runtime, and the encoders with their tokens."""
