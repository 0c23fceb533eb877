#include "core/expr/re2_module.hpp"

#include <re2/re2.h>

namespace tenon::expr {
namespace {

RE2::Options byteOptions() {
  RE2::Options options(RE2::Latin1);
  options.set_log_errors(false);
  return options;
}

class Re2Pattern final : public BytePattern {
 public:
  explicit Re2Pattern(const char* pattern) : re2_(pattern, byteOptions()) {}

  bool isValid() const { return re2_.ok(); }

  bool find(std::string_view bytes, std::size_t from, Anchor anchor,
            std::span<std::string_view> groups) const override {
    const RE2::Anchor ends = anchor == Anchor::None    ? RE2::UNANCHORED
                             : anchor == Anchor::Start ? RE2::ANCHOR_START
                                                       : RE2::ANCHOR_BOTH;
    return re2_.Match(bytes, from, bytes.size(), ends, groups.data(), static_cast<int>(groups.size()));
  }

 private:
  RE2 re2_;
};

}  // namespace

extern "C" [[gnu::visibility("default")]] BytePattern* tenonCompilePattern(const char* pattern) {
  auto compiled = std::make_unique<Re2Pattern>(pattern);
  return compiled->isValid() ? compiled.release() : nullptr;
}

}  // namespace tenon::expr
