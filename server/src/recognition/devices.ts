/** The values of the `device` setting: after `auto` and `cpu`, ONNX Runtime's names for its execution providers. */
export const DEVICES = ["auto", "cpu", "cuda", "tensorrt", "dml", "coreml", "webgpu"] as const;
