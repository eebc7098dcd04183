set(SMELT_TEXTURE_SOURCES cube.cpp sampling.cpp texels.cpp texture.cpp)
