"""Gradient descent and ONNX export. The TypeScript side prepares every example."""

import os

# ONNX Runtime reads this as it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
