// This goes after the compiled file, in which an exported constant is no longer a variable.
globalThis.minMovesToCaptureTheQueen ??= exports.minMovesToCaptureTheQueen ?? exports.default;
