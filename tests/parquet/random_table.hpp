// Awkward values of every type, nested at random, as JSON lines in the spelling that Tenon prints.
#pragma once

#include <array>
#include <functional>
#include <random>
#include <string>
#include <vector>

namespace tenon::test {

class RandomTable {
 public:
  explicit RandomTable(std::uint64_t seed) : random_(seed) {
    std::vector<Kind> kinds;
    for (std::size_t c = 0, count = 1 + below(6); c < count; ++c) {
      kinds.push_back(kind(0));
      columns += (c > 0 ? ", c" : "c") + std::to_string(c) + ": " + kinds.back().type;
    }
    for (std::size_t row = 0, count = 1 + below(below(2) == 0 ? 10 : 1200); row < count; ++row)
      lines += object(kinds, "c") + '\n';
  }

  std::string columns;  ///< The entries of a reader's `columns`.
  std::string lines;

 private:
  struct Kind {
    std::string type;
    std::function<std::string()> value;
  };

  std::size_t below(std::size_t limit) { return random_() % limit; }

  std::string object(const std::vector<Kind>& kinds, const std::string& prefix) {
    std::string text;
    for (std::size_t c = 0; c < kinds.size(); ++c)
      text += (c > 0 ? ",\"" : "{\"") + prefix + std::to_string(c) + "\":" + kinds[c].value();
    return text + '}';
  }

  Kind oneOf(std::string type, const std::vector<std::string>& values) {
    return {std::move(type), [this, values] { return values[below(values.size())]; }};
  }

  Kind scalar() {
    switch (below(13)) {
      case 0: return oneOf("boolean", {"true", "false"});
      case 1:
        return oneOf("integer", {"0", "-9223372036854775808", "9223372036854775807", "9007199254740993"});
      case 2: return {"integer", [this, limit = 1 + below(900)] { return std::to_string(below(limit)); }};
      case 3: return oneOf("number", {"-0.0", "0.1", "1e+300", "5e-324", "2.0"});
      case 4:
        return oneOf("string",
                     {R"("")", R"("null")", R"("键\n\"\u0000")", '"' + std::string(700, 'x') + '"'});
      case 5: return {"string", [this] { return "\"n" + std::to_string(random_()) + '"'; }};
      case 6:
        return oneOf("{type: string, format: date}", {R"("0000-01-01")", R"("1969-12-31")", R"("2024-02-29")",
                                                      R"("+5881580-07-11")", R"("-0044-03-15")"});
      case 7: return oneOf("{type: string, format: time, scale: 3}", {R"("00:00:00.01")", R"("24:00:00")"});
      case 8:
        return oneOf("{type: string, format: timestamp, scale: 9}",
                     {R"("1677-09-21T00:12:43.145224192Z")", R"("2262-04-11T23:47:16.854775807Z")",
                      R"("2000-01-01T00:00:00Z")"});
      case 9:
        return oneOf("{type: number, format: decimal, precision: 9, scale: 2}",
                     {"-9999999.99", "0.07", "1.1", "3.0"});
      case 10:
        return oneOf(
            "{type: string, format: decimal, precision: 38, scale: 10}",
            {R"("-9999999999999999999999999999.9999999999")", R"("0.0000000001")", R"("0")", R"("-256")"});
      case 11: return oneOf("{type: string, format: unsigned}", {R"("18446744073709551615")", R"("7")"});
      default: return oneOf("{type: string, format: bytes}", {R"("")", R"("00ff")", R"("6869")"});
    }
  }

  Kind kind(int depth) {
    Kind made = scalar();
    if (const std::size_t choice = depth < 3 ? below(4) : 2; choice == 0) {
      const Kind item = kind(depth + 1);
      made = {"{type: array, items: " + item.type + "}", [this, item] {
                std::string text = "[";
                for (std::size_t left = below(4); left > 0; --left)
                  text += item.value() + (left > 1 ? "," : "");
                return text + ']';
              }};
    } else if (choice == 1) {
      const std::vector<Kind> parts{kind(depth + 1), kind(depth + 1)};
      made = {"{type: object, properties: {p0: " + parts[0].type + ", p1: " + parts[1].type + "}}",
              [this, parts] { return object(parts, "p"); }};
    }
    const std::size_t nullShare = std::array{0, 0, 20, 99}[below(4)];
    return {made.type, [this, nullShare, made] { return below(100) < nullShare ? "null" : made.value(); }};
  }

  std::mt19937_64 random_;
};

}  // namespace tenon::test
