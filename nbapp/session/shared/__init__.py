"""One game on several devices. Kernels meet only in the store."""
