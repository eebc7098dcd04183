/* Marks what the library exports. On Windows a caller needs no definition, whether it links the DLL
 * or the static library, since only functions are exported. */
#pragma once

#if defined(SMELT_BUILDING_DLL)
#define SMELT_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SMELT_API __attribute__((visibility("default")))
#else
#define SMELT_API
#endif
