// Part of the Arrow module. Arrow finds the pages and decodes their values, and this unpacks them in between.
#pragma once

#include <arrow/buffer.h>
#include <parquet/column_page.h>
#include <parquet/column_reader.h>

#include "core/io/parquet/arrow_module.hpp"

namespace tenon::pq {

class SnappyPages final : public parquet::PageReader {
 public:
  /// `stored` was told that its pages are not compressed.
  SnappyPages(std::unique_ptr<parquet::PageReader> stored, UnpackPage unpack)
      : stored_(std::move(stored)), unpack_(std::move(unpack)) {}

  void set_max_page_header_size(std::uint32_t size) override { stored_->set_max_page_header_size(size); }

  std::shared_ptr<parquet::Page> NextPage() override {
    std::shared_ptr<parquet::Page> page = stored_->NextPage();
    if (!page) return page;
    if (page->type() == parquet::PageType::DICTIONARY_PAGE) {
      const auto& entries = static_cast<const parquet::DictionaryPage&>(*page);
      return std::make_shared<parquet::DictionaryPage>(unpacked(*page, 0), entries.num_values(),
                                                       entries.encoding());
    }
    if (page->type() == parquet::PageType::DATA_PAGE) {
      const auto& data = static_cast<const parquet::DataPageV1&>(*page);
      return std::make_shared<parquet::DataPageV1>(
          unpacked(data, 0), data.num_values(), data.encoding(), data.definition_level_encoding(),
          data.repetition_level_encoding(), data.uncompressed_size());
    }
    const auto& data = static_cast<const parquet::DataPageV2&>(*page);
    if (!data.is_compressed()) return page;
    const std::int64_t levelBytes =
        std::int64_t{data.definition_levels_byte_length()} + data.repetition_levels_byte_length();
    return std::make_shared<parquet::DataPageV2>(
        unpacked(data, levelBytes), data.num_values(), data.num_nulls(), data.num_rows(), data.encoding(),
        data.definition_levels_byte_length(), data.repetition_levels_byte_length(), data.uncompressed_size());
  }

 private:
  std::shared_ptr<arrow::Buffer> unpacked(const parquet::Page& page, std::int64_t levelBytes) {
    if (levelBytes < 0 || levelBytes > page.size())
      throw std::runtime_error("a page's levels are larger than the page");
    const std::string_view bytes(*page.buffer());
    if (levelBytes == page.size()) return page.buffer();  // Some writers pack no values into no bytes.
    return std::make_shared<arrow::Buffer>(unpack_(bytes.substr(0, levelBytes), bytes.substr(levelBytes)));
  }

  std::unique_ptr<parquet::PageReader> stored_;
  UnpackPage unpack_;
};

}  // namespace tenon::pq
