// Writes the pipeline that joins some files, for `tenon join`.
#pragma once

#include "core/engine/engine.hpp"

namespace tenon {

struct FileJoin {
  std::vector<std::string> files;
  /// Each is `KEY`, which links all the files that have it, or `A=B`, where either name may be led by its
  /// file's name without the extension, as in `orders.cust=customers.id`.
  std::vector<std::string> keys;
  JoinKind kind = JoinKind::Inner;
  std::string output;                ///< Empty for no writer.
  std::optional<TextFormat> format;  ///< Of `output`, if its name is not to decide.
  /// Each is `OPTION=VALUE`, for every reader that has the option, or led by a file's name as a key may be.
  std::vector<std::string> readerOptions = {};
};

/// The code of the error for a FileJoin that has no keys, when the data shows no clear best. It lists the
/// candidates.
inline constexpr std::string_view kNoKeys = "no-keys";

/// The keys that the data clearly shows.
Result<std::vector<std::string>> chooseKeys(Engine& engine, Request request, const FileJoin& join);

/// The steps are the readers in order, the Join, and any writer. Paths are as given. `request` supplies all
/// but the document.
Result<SharedDocument> joinPipeline(Engine& engine, Request request, const FileJoin& join);

}  // namespace tenon
