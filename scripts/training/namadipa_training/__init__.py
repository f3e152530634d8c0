"""Gradient descent and ONNX export. The TypeScript side prepares every example."""
