#include "core/base/open_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <string>
#include <vector>

#include "core/base/linux_calls.hpp"

namespace tenon::platform {
namespace {

// Repeats a call that a signal interrupted.
template <class Call>
auto checkedCall(Call call) {
  for (;;) {
    const auto result = call();
    if (result >= 0) return result;
    if (errno != EINTR) throwErrno();
  }
}

}  // namespace

File File::openToRead(const std::filesystem::path& path) {
  return File(checkedCall([&] { return ::open(path.c_str(), O_RDONLY | O_CLOEXEC); }));
}

File File::create(const std::filesystem::path& path) {
  return File(
      checkedCall([&] { return ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666); }));
}

File File::createScratch(const std::filesystem::path& folder) {
  const int nameless = native::openNamelessFile(folder);
  if (nameless >= 0) return File(nameless);
  // Not every file system has nameless files.
  std::string name = folder / ".tenon-XXXXXX";
  File file(checkedCall([&] { return ::mkostemp(name.data(), O_CLOEXEC); }));
  ::unlink(name.c_str());
  return file;
}

FileStamp File::stamp() const {
  struct stat status{};
  checkedCall([&] { return ::fstat(descriptor_.number(), &status); });
  return {.identity = status.st_ino,
          .size = static_cast<std::uint64_t>(status.st_size),
          .changedNanoseconds = status.st_ctim.tv_sec * 1'000'000'000 + status.st_ctim.tv_nsec};
}

std::size_t File::read(std::uint64_t offset, std::span<char> bytes) const {
  std::size_t done = 0;
  while (done < bytes.size()) {
    const auto count = checkedCall([&] {
      return ::pread(descriptor_.number(), bytes.data() + done, bytes.size() - done,
                     static_cast<off_t>(offset + done));
    });
    if (count == 0) break;
    done += static_cast<std::size_t>(count);
  }
  return done;
}

void File::write(std::uint64_t offset, std::string_view bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    done += static_cast<std::size_t>(checkedCall([&] {
      return ::pwrite(descriptor_.number(), bytes.data() + done, bytes.size() - done,
                      static_cast<off_t>(offset + done));
    }));
  }
}

void File::write(std::uint64_t offset, std::span<const std::string_view> pieces) const {
  std::vector<iovec> left;
  for (const std::string_view piece : pieces)
    if (!piece.empty()) left.push_back({const_cast<char*>(piece.data()), piece.size()});
  for (std::span next(left); !next.empty();) {
    auto done = static_cast<std::size_t>(checkedCall([&] {
      return ::pwritev(descriptor_.number(), next.data(), std::min<int>(std::ssize(next), IOV_MAX),
                       static_cast<off_t>(offset));
    }));
    offset += done;
    for (; !next.empty() && done >= next[0].iov_len; next = next.subspan(1)) done -= next[0].iov_len;
    if (done > 0) next[0] = {static_cast<char*>(next[0].iov_base) + done, next[0].iov_len - done};
  }
}

void File::setAside(std::uint64_t offset, std::uint64_t count) const {
  native::setAside(descriptor_.number(), offset, count);
}

void File::resize(std::uint64_t size) const {
  checkedCall([&] { return ::ftruncate(descriptor_.number(), static_cast<off_t>(size)); });
}

void File::startSync() const { native::startSync(descriptor_.number()); }

void File::sync() const {
  checkedCall([&] { return ::fsync(descriptor_.number()); });
}

void File::close() {
  if (!descriptor_.close()) throwErrno();
}

}  // namespace tenon::platform
