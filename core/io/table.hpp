// What every file format gives the engine.
#pragma once

#include <filesystem>
#include <set>
#include <variant>

#include "core/base/open_file.hpp"
#include "core/exec/stream.hpp"

namespace tenon {

/// Thrown when a guess about a file proves wrong: a type, a column, or that a line break ends a row. The run
/// then scans the file and starts again.
struct Surprise : std::exception {};

/// What a reader worked out for itself, as the option that would say so. The inspector shows it, and Export
/// writes it down, since Beam works nothing out.
struct Finding {
  using Value = std::variant<bool, std::int64_t, std::string>;

  std::string option;
  Value value;
  bool isUsual = false;  ///< Beam reads it so without the option.
  /// A warning, for a guess that could lose rows.
  std::optional<Diagnostic> doubt = std::nullopt;
};

/// Two files of one source that would need different values of an option, so that no Finding holds for all.
struct Disagreement {
  std::string option;
  std::string file;
  std::string otherFile;
  std::optional<Diagnostic> doubt = std::nullopt;  ///< The first that any of the files has about the option.
};

/// What is known of one version of a file. Immutable, and it holds no file open.
class Table : public std::enable_shared_from_this<Table> {
 public:
  virtual ~Table() = default;

  virtual Schema schema() const = 0;
  virtual platform::FileStamp stamp() const = 0;
  /// Roughly the size of its rows as text, which decides the side that a join holds.
  virtual std::uint64_t weight() const { return stamp().size; }
  virtual std::vector<Finding> findings() const { return {}; }
  virtual std::vector<Disagreement> disagreements() const { return {}; }

  /// Whether the schema holds for every row.
  virtual bool isVerified() const { return true; }
  /// The same table after reading all of it.
  virtual std::shared_ptr<const Table> scanned(const Workers& /*workers*/) const {
    return shared_from_this();
  }
  /// What is wrong with the file, if a scan found it bad.
  virtual std::optional<Diagnostic> fault() const { return std::nullopt; }

  /// The places of the values that it holds in a wider form than others of their kind may have: digits for
  /// numbers, hexadecimal for text. The files of one source must agree on these.
  virtual std::set<std::string> wideValues() const { return {}; }
  virtual std::shared_ptr<const Table> widened(const std::set<std::string>& /*places*/) const {
    return shared_from_this();
  }

  /// Its errors carry the step and range of `blame`. Unless verified, it may throw Surprise.
  virtual std::shared_ptr<Source> source(FieldMask needed, Diagnostic blame) const = 0;
};

struct TableOpening {
  std::filesystem::path file;
  std::size_t chunkBytes = 0;  ///< 0 for the tuned size.
  const Workers& workers;
};

/// Several threads may call it at once. Throws Failure.
using TableFactory = std::function<std::shared_ptr<const Table>(const TableOpening&)>;

/// Rows on their way to a file, which only `commit` replaces.
class OutputSink : public Sink {
 public:
  virtual std::uint64_t rowCount() const = 0;
  virtual void commit() = 0;
};

/// Errors carry the step and range of `blame`.
using SinkFactory = std::function<std::shared_ptr<OutputSink>(
    const Schema& schema, const std::filesystem::path& path, const Diagnostic& blame)>;

}  // namespace tenon
