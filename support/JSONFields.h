#pragma once

// A type lists its fields once, in a function fields(Map, Value) that calls
// Map(Key, Field) for each, and can then be both written and read.

#include "support/Text.h"

namespace rafuzz {

struct FieldWriter {
  json::Object Object;

  template <typename T> void operator()(StringLiteral Key, T &Value) {
    Object[Key] = write(Value);
  }

  template <typename T> static json::Value write(T &Value) {
    if constexpr (std::is_same_v<T, std::string>) {
      return asUTF8(Value);
    } else if constexpr (requires { Value.begin(); }) {
      return json::Array(map_range(Value, [](auto &V) { return write(V); }));
    } else if constexpr (std::is_constructible_v<json::Value, T> &&
                         !requires(FieldWriter W) { fields(W, Value); }) {
      return Value;
    } else {
      FieldWriter Inner;
      fields(Inner, Value);
      return std::move(Inner.Object);
    }
  }
};

/// A missing key keeps its default, so later releases can add to the format.
struct FieldReader {
  const json::Object &Object;
  /// The first key with a wrong value.
  std::string &Problem;

  template <typename T> void operator()(StringLiteral Key, T &Value) {
    if (const json::Value *V = Object.get(Key);
        V && !read(*V, Value) && Problem.empty())
      Problem = Key;
  }

  template <typename T> bool read(const json::Value &V, T &Value) {
    if constexpr (requires { fields(*this, Value); }) {
      if (V.getAsObject()) {
        FieldReader Inner = {*V.getAsObject(), Problem};
        fields(Inner, Value);
      }
      return V.getAsObject();
    } else if constexpr (requires { Value.begin(); } &&
                         !std::is_same_v<T, std::string>) {
      const json::Array *List = V.getAsArray();
      if constexpr (requires { Value.resize(0); })
        Value.resize(List ? List->size() : 0);
      return List && List->size() == Value.size() &&
             all_of(zip(*List, Value), [&](auto Pair) {
               return read(std::get<0>(Pair), std::get<1>(Pair));
             });
    } else {
      json::Path::Root Root;
      return fromJSON(V, Value, Root);
    }
  }
};

} // namespace rafuzz
