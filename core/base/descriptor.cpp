#include "core/base/descriptor.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "core/base/linux_calls.hpp"

namespace tenon::platform {

namespace fs = std::filesystem;

void throwErrno() { throw std::system_error(errno, std::generic_category()); }

Descriptor::Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}

bool Descriptor::close() { return number_ < 0 || ::close(std::exchange(number_, -1)) == 0; }

std::optional<Descriptor> tryLock(const fs::path& path) {
  Descriptor file(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (file.number() < 0) throwErrno();
  if (::flock(file.number(), LOCK_EX | LOCK_NB) == 0)
    return fs::exists(path) ? std::optional(std::move(file)) : std::nullopt;
  if (errno != EWOULDBLOCK) throwErrno();
  return std::nullopt;
}

Descriptor linkToUnnamedFile(const fs::path& path) {
  Descriptor file(::open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  if (file.number() < 0) throwErrno();
  fs::remove(path);
  fs::create_symlink(native::pathOfDescriptor(file.number()), path);
  return file;
}

}  // namespace tenon::platform
