# The drop-in for SPIRV-Cross's C API.
