#include "core/ops/json_parts.hpp"

#include <simdjson.h>

#include <charconv>

#include "core/base/diagnostic.hpp"
#include "core/base/wording.hpp"

namespace tenon {
namespace {

template <class T>
bool readJsonNumber(std::string_view json, T& number) {
  const auto [end, error] = std::from_chars(json.begin(), json.end(), number);
  return error == std::errc() && end == json.end();
}

bool storeJson(std::string_view json, Values& values, std::size_t row, TextArena& arena) {
  switch (values.type) {
    case Type::Null: return false;
    case Type::Bool: values.ints[row] = json == "true" ? 1 : 0; return json == "true" || json == "false";
    case Type::Int: return readJsonNumber(json, values.ints[row]);
    case Type::Double:
      if (json == R"("nan")" || json == R"("inf")" || json == R"("-inf")") json = textOfJson(json, arena);
      return readJsonNumber(json, values.doubles[row]);
    case Type::Text: values.texts[row] = json.starts_with('"') ? textOfJson(json, arena) : json; return true;
    default: values.texts[row] = json; return true;
  }
}

}  // namespace

void appendJsonParts(std::string_view json, Buffer<std::string_view>& parts) {
  if (json.size() <= 2) return;
  const char* const end = json.end() - 1;
  const char* begin = json.begin() + 1;
  int depth = 0;
  for (const char* at = begin; at < end; ++at) {
    if (*at == '"') {
      for (++at; at < end && *at != '"'; ++at)
        if (*at == '\\') [[unlikely]]
          ++at;
    } else if (*at == '[' || *at == '{') {
      ++depth;
    } else if (*at == ']' || *at == '}') {
      --depth;
    } else if (depth == 0 && (*at == ',' || *at == ':')) {
      parts.append({std::exchange(begin, at + 1), at});
    }
  }
  parts.append({begin, end});
}

std::string_view textOfJson(std::string_view json, TextArena& arena) {
  const std::string_view inside(json.data() + 1, json.size() - 2);
  if (!inside.contains('\\')) return inside;
  thread_local simdjson::dom::parser parser;
  return arena.copy(parser.parse(json.data(), json.size()).get_string().value());
}

Values valuesOfJson(const Buffer<std::string_view>& parts, Type type, const SharedValues& whole) {
  Values values(type, parts.size());
  values.owners.push_back(whole);
  TextArena& arena = values.addArena();
  for (std::size_t row = 0; row < parts.size(); ++row) {
    if (parts[row].empty() || parts[row] == "null")
      values.setNull(row);
    else if (!storeJson(parts[row], values, row, arena))
      throw Failure({.code = "wrong-type",
                     .message = "A nested value holds " + quote(parts[row]) + " where its type says " +
                                std::string(typeName(type)) + ".",
                     .remedy = "Correct the type that is declared for the field."});
  }
  return values;
}

}  // namespace tenon
