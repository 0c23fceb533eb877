#include "core/io/excel/zip_reader.hpp"

#include <zip.h>

#include <algorithm>

#include "core/base/buffer.hpp"
#include "core/base/files.hpp"
#include "core/base/wording.hpp"

namespace tenon::excel {
namespace {

// Real sheets inflate 5 to 30 times.
constexpr std::uint64_t kMostInflation = 200;
constexpr std::uint64_t kAlwaysInflatedBytes = std::uint64_t{100} << 20U;
constexpr std::uint64_t kMostInflatedBytes = std::uint64_t{4} << 30U;

}  // namespace

ZipReader::ZipReader(const std::filesystem::path& path, const Workers& workers)
    : path_(path.string()), workers_(workers), archive_(nullptr, zip_discard) {
  const platform::File file = openInput(path);
  mostBytes_ = std::clamp(file.stamp().size * kMostInflation, kAlwaysInflatedBytes, kMostInflatedBytes);
  archive_.reset(zip_open(path_.c_str(), ZIP_RDONLY, nullptr));
  if (archive_) return;
  const platform::FileStamp stamp = file.stamp();
  std::string first(std::min<std::uint64_t>(stamp.size, 4), '\0');
  readUnchanged(file, path, stamp, 0, first);
  throw notZip(first);
}

Failure ZipReader::notZip(std::string_view firstBytes) const {
  if (firstBytes.starts_with("PK\3\4")) return damaged("it is cut short, or its list of parts is broken");
  if (firstBytes.empty()) return fault("empty-file", "The file is empty.", "Save or download it again.");
  if (firstBytes == "\xD0\xCF\x11\xE0")
    return fault("not-xlsx", "The file is an old .xls workbook, or is encrypted with a password.",
                 "Open it in a spreadsheet program, and save it as .xlsx with no password.");
  return fault(
      "not-xlsx", "The file is no .xlsx workbook: it starts with other bytes than a zip archive does.",
      "If it is delimited text, name it .csv and use ReadFromCsv. Otherwise open it in a spreadsheet "
      "program, and save it as .xlsx.");
}

bool ZipReader::has(const std::string& part) const {
  return zip_name_locate(archive_.get(), part.c_str(), ZIP_FL_NOCASE) >= 0;
}

void ZipReader::read(const std::string& part, const std::function<void(std::string_view)>& take) {
  zip_stat_t listed;
  if (zip_stat(archive_.get(), part.c_str(), ZIP_FL_NOCASE, &listed) != 0)
    throw damaged("it has no part " + quote(part));
  if (listed.size > mostBytes_ - inflatedBytes_)
    throw fault("too-large",
                "The workbook inflates to more than " + groupDigits(mostBytes_ >> 20U) +
                    " MB, the limit for a file of its size.",
                "If you trust it, open it in a spreadsheet program and save the sheet as CSV.");
  inflatedBytes_ += listed.size;

  const auto unreadable = [&](const std::string& cause) {
    return damaged("its part " + quote(part) + " cannot be unpacked (" + cause + ")");
  };
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
      zip_fopen_index(archive_.get(), listed.index, 0), zip_fclose);
  if (!file) throw unreadable(zip_strerror(archive_.get()));
  Buffer<char> piece(std::size_t{1} << 16U);
  for (std::uint64_t done = 0;;) {
    workers_.checkStop();
    const zip_int64_t count = zip_fread(file.get(), piece.data(), piece.size());
    if (count < 0) throw unreadable(zip_file_strerror(file.get()));
    if (count == 0) return;
    done += static_cast<std::uint64_t>(count);
    if (done > listed.size) throw unreadable("it is longer than listed");
    take({piece.data(), static_cast<std::size_t>(count)});
  }
}

Failure ZipReader::damaged(const std::string& cause, std::size_t row) const {
  return fault("bad-xlsx", "The workbook is damaged: " + cause + ".",
               "Get the file again, or let a spreadsheet program repair it and save it.", row);
}

Failure ZipReader::fault(std::string code, std::string message, std::string remedy, std::size_t row) const {
  return Failure({.code = std::move(code),
                  .message = std::move(message),
                  .remedy = std::move(remedy),
                  .data = Location{path_, row}});
}

}  // namespace tenon::excel
