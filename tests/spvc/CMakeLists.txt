# Tests of the drop-in for SPIRV-Cross's C API.
