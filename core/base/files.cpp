#include "core/base/files.hpp"

#include <cerrno>

#include "core/base/process.hpp"
#include "core/base/wording.hpp"

namespace tenon {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kLargestDocument = std::uint64_t{64} << 20U;

Failure missingFile(const fs::path& path) {
  std::error_code ignored;
  std::vector<std::string> neighbours;
  for (const auto& entry : fs::directory_iterator(fs::absolute(path, ignored).parent_path(), ignored))
    neighbours.push_back(entry.path().filename().string());
  const auto match = closestName(path.filename().string(), neighbours);
  return Failure(
      {.code = "missing-file",
       .message = "There is no file '" + printable(path.string()) + "'.",
       .remedy = match ? "Did you mean " + quote(*match) + "?" : "Check the path, or move the file there."});
}

Failure unreadable(const fs::path& path, const std::string& cause, std::string remedy) {
  return Failure({.code = "unreadable-file",
                  .message = "Cannot read '" + printable(path.string()) + "': " + cause + ".",
                  .remedy = std::move(remedy)});
}

// `weakly_canonical` alone stops at a link to a file that is not there yet, and the link would be replaced.
fs::path targetOf(const fs::path& path) {
  constexpr int kMostLinks = 40;
  fs::path target = fs::weakly_canonical(fs::absolute(path));
  for (int followed = 0; fs::is_symlink(target); ++followed) {
    if (followed == kMostLinks)
      throw std::system_error(std::make_error_code(std::errc::too_many_symbolic_link_levels));
    target = fs::weakly_canonical(target.parent_path() / fs::read_symlink(target));
  }
  return target;
}

template <class Action>
void writing(const fs::path& path, Action action) {
  try {
    action();
  } catch (const std::system_error& error) {
    throw Failure(
        {.code = "unwritable-file",
         .message = "Cannot write '" + printable(path.string()) + "': " + error.code().message() + ".",
         .remedy = error.code() == std::errc::no_space_on_device ||
                           error.code() == std::errc::file_too_large || error.code().value() == EDQUOT
                       ? "Free some space, or write to another disk."
                       : "Choose a file in a folder that you may write to."});
  }
}

}  // namespace

platform::File openInput(const fs::path& path) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (status.type() == fs::file_type::not_found) throw missingFile(path);
  if (fs::is_directory(status))
    throw unreadable(path, "it is a folder",
                     "Name a file inside it, or several with a pattern such as *.csv.");
  if (fs::is_other(status))
    throw unreadable(path, "it is a pipe or a device", "Save its contents to a file first.");
  try {
    return platform::File::openToRead(path);
  } catch (const std::system_error& error) {
    throw unreadable(path, error.code().message(), "Check the file's permissions.");
  }
}

Failure fileChanged(const fs::path& path) {
  return Failure({.code = "file-changed",
                  .message = "The file changed while it was being read.",
                  .remedy = "Run again once nothing is writing to it.",
                  .data = Location{path.string()}});
}

void readUnchanged(const platform::File& file, const fs::path& path, const platform::FileStamp& stamp,
                   std::uint64_t offset, std::span<char> bytes) {
  try {
    if (file.read(offset, bytes) != bytes.size() || file.stamp() != stamp) throw fileChanged(path);
  } catch (const std::system_error& error) {
    throw unreadable(path, error.code().message(), "Check the disk, and run again.");
  }
}

fs::path folderForCopies() {
  const std::string chosen = platform::variable("TMPDIR");
  return chosen.empty() ? "/var/tmp" : chosen;
}

Failure noScratchSpace(const std::string& input, const std::error_code& cause) {
  return Failure({.code = "no-scratch-space",
                  .message = "Cannot keep a copy of this input in '" + printable(folderForCopies().string()) +
                             "': " + cause.message() + ".",
                  .remedy = "Free some space there, or set TMPDIR to a folder on another disk.",
                  .data = Location{input}});
}

Result<std::string> readFile(const fs::path& path) {
  try {
    const platform::File file = openInput(path);
    if (file.stamp().size > kLargestDocument)
      throw unreadable(path, "it is larger than 64 MB", "Name a pipeline here, not a data file.");
    std::string text(file.stamp().size, '\0');
    text.resize(file.read(0, text));
    return text;
  } catch (const Failure& failure) {
    return std::unexpected(failure.diagnostic);
  } catch (const std::system_error& error) {
    return std::unexpected(unreadable(path, error.code().message(), "Check the disk.").diagnostic);
  }
}

Result<void> writeFile(const fs::path& path, std::string_view text, Readers readers) {
  try {
    AtomicFile file(path, readers);
    file.write(0, text);
    file.sync();
    file.commit();
    return {};
  } catch (const Failure& failure) {
    return std::unexpected(failure.diagnostic);
  }
}

AtomicFile::AtomicFile(const fs::path& path, Readers readers) {
  writing(path, [&] {
    path_ = targetOf(path);
    const fs::file_status old = fs::status(path_);
    if (fs::is_directory(old)) throw std::system_error(std::make_error_code(std::errc::is_a_directory));
    if (fs::is_other(old)) throw std::system_error(std::make_error_code(std::errc::not_supported));
    fs::create_directories(path_.parent_path());
    temporary_ = scratch_.emplace(path_.parent_path()).path() / "part";
    file_.emplace(platform::File::create(temporary_));
    std::error_code unsupported;  // Some file systems have no permissions.
    if (readers == Readers::OwnerOnly)
      fs::permissions(temporary_, fs::perms::owner_read | fs::perms::owner_write, unsupported);
    else if (fs::exists(old))
      fs::permissions(temporary_, old.permissions(), unsupported);
  });
}

void AtomicFile::write(std::uint64_t offset, std::string_view bytes) const {
  writing(path_, [&] { file_.value().write(offset, bytes); });
}

void AtomicFile::writeGrowing(std::uint64_t offset, std::span<const std::string_view> pieces) {
  constexpr std::uint64_t kSmallFile = std::uint64_t{1} << 20U;
  constexpr std::uint64_t kLongestStep = std::uint64_t{32} << 20U;
  std::uint64_t end = offset;
  for (const std::string_view piece : pieces) end += piece.size();
  grownSize_ = std::max(grownSize_, end);
  if (grownSize_ > std::max(setAside_, kSmallFile)) {
    const std::uint64_t begin = std::exchange(setAside_, grownSize_ + std::min(grownSize_, kLongestStep));
    file_.value().setAside(begin, setAside_ - begin);
  }
  writing(path_, [&] { file_.value().write(offset, pieces); });
}

void AtomicFile::sync() const {
  writing(path_, [&] { file_.value().sync(); });
}

void AtomicFile::close() {
  writing(path_, [&] {
    if (file_ && setAside_ > 0) {
      file_->resize(grownSize_);
      // A file system does this when one file replaces another, unless its room was set aside.
      if (fs::exists(path_)) file_->startSync();
    }
    if (file_) file_->close();
    // Another output of the same run may have made a folder of this name.
    if (fs::is_directory(path_)) throw std::system_error(std::make_error_code(std::errc::is_a_directory));
  });
  file_.reset();
}

void AtomicFile::commit() {
  close();
  writing(path_, [&] { fs::rename(temporary_, path_); });
  scratch_.reset();
}

void putFile(const std::filesystem::path& path, std::string_view text) {
  if (const auto written = writeFile(path, text); !written) throw Failure(written.error());
}

}  // namespace tenon
