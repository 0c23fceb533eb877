// The zip archive that a workbook is, with a bound on how far it may inflate.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "core/base/diagnostic.hpp"
#include "core/exec/workers.hpp"

struct zip;

namespace tenon::excel {

/// One thread at a time. Failures throw Failure.
class ZipReader {
 public:
  /// For a file of another kind, the Failure says which.
  ZipReader(const std::filesystem::path& path, const Workers& workers);

  bool has(const std::string& part) const;
  /// Hands over the part's bytes in pieces.
  void read(const std::string& part, const std::function<void(std::string_view)>& take);

  /// `cause` is a clause, such as "a row is out of order".
  Failure damaged(const std::string& cause, std::size_t row = 0) const;
  Failure fault(std::string code, std::string message, std::string remedy, std::size_t row = 0) const;

 private:
  Failure notZip(std::string_view firstBytes) const;

  std::string path_;
  const Workers& workers_;
  std::unique_ptr<zip, void (*)(zip*)> archive_;
  std::uint64_t mostBytes_ = 0;
  std::uint64_t inflatedBytes_ = 0;
};

}  // namespace tenon::excel
