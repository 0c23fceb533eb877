#include "core/run/request.hpp"

namespace tenon {

std::filesystem::path baseFolder(const Request& request) {
  if (!request.base.empty()) return request.base;
  return request.document->base.empty() ? request.folder : request.folder / request.document->base;
}

}  // namespace tenon
