/// @file
/// How the library's functions are linked, and how its structs grow.
///
/// A program defines nothing to use the static or the shared library, on any system. A binding
/// generator defines `TAC_NO_INLINE`, and then sees each inline function as an exported one.
#ifndef TACTUS_LINKAGE_H
#define TACTUS_LINKAGE_H

#include <stdint.h>

#ifndef TAC_EXPORT
#if defined(_WIN32) && defined(TAC_BUILDING_DLL)
#define TAC_EXPORT __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define TAC_EXPORT __attribute__((visibility("default")))
#else
/// What exports a function. Only functions are exported, so a DLL's user needs no `dllimport`.
#define TAC_EXPORT
#endif
#endif

#ifdef __cplusplus
#define TAC_API extern "C" TAC_EXPORT
#else
/// Marks a public function.
#define TAC_API extern TAC_EXPORT
#endif

#if defined(TAC_NO_INLINE) || defined(TAC_BUILDING_TWINS)
#define TAC_INLINE TAC_API
#else
/// Marks a function whose body is in the header. The library exports a twin of the same name.
#define TAC_INLINE static inline
#endif

/// Ends a struct that may grow: new fields take their room from it, so its size never changes. It
/// must be zero, as any initializer leaves it. A struct without it is frozen.
#define TAC_RESERVED(words) uint32_t reserved[words]

#endif
