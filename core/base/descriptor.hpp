// Files that are held open for what that does: a lock, or contents that go with the process.
#pragma once

#include <filesystem>
#include <optional>

namespace tenon::platform {

/// As std::system_error.
[[noreturn]] void throwErrno();

/// An open descriptor, closed with this.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept;
  Descriptor& operator=(Descriptor&&) = delete;
  ~Descriptor() { close(); }

  int number() const { return number_; }
  /// Returns false, and sets errno, on a late write error.
  bool close();

 private:
  int number_;
};

/// Locks a file, made if need be, until the result goes or the process dies. Nothing if another holds it,
/// or has just removed it.
std::optional<Descriptor> tryLock(const std::filesystem::path& path);

/// Makes `path` a link to a new file that has no name, so that its contents go with the result or the
/// process.
Descriptor linkToUnnamedFile(const std::filesystem::path& path);

}  // namespace tenon::platform
