"""The front end: samples, resampling, features, CMVN, i-vectors and VAD."""
