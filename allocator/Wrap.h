#pragma once

/// Defines wrapName, which the linker puts in the place of Symbol, and declares
/// realName, which is the original.
#define WRAP(Result, Name, Symbol, ...)                                        \
  Result real##Name(__VA_ARGS__) asm("__real_" Symbol);                        \
  Result wrap##Name(__VA_ARGS__) asm("__wrap_" Symbol);                        \
  Result wrap##Name(__VA_ARGS__)
