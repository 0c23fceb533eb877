#include "core/io/excel/workbook.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include "core/base/wording.hpp"
#include "core/io/excel/sheet_names.hpp"
#include "core/io/excel/xml_parser.hpp"
#include "core/io/excel/xml_text.hpp"

namespace tenon::excel {
namespace {

// Of sheets, links between parts, or styles. Excel itself stops at 65,490 styles.
constexpr std::size_t kLongestList = 1'000'000;

void requireRoom(const ZipReader& archive, std::size_t listed) {
  if (listed >= kLongestList)
    throw archive.fault("too-large",
                        "The workbook has more than " + groupDigits(kLongestList) + " styles or parts.",
                        "Copy the table to a new workbook.");
}

struct Relation {
  std::string type;  ///< The last word of its address, which both forms of the format share.
  std::string part;
};
using Relations = std::map<std::string, Relation, std::less<>>;

Relations relationsOf(ZipReader& archive, const std::filesystem::path& part) {
  Relations relations;
  const std::filesystem::path folder = part.parent_path();
  const std::string list = (folder / "_rels" / part.filename()).generic_string() + ".rels";
  if (!archive.has(list)) return relations;
  visitElements(
      archive, list, [&](std::string_view /*parent*/, std::string_view name, XmlAttributes attributes) {
        if (name != "Relationship") return;
        requireRoom(archive, relations.size());
        const std::string_view type = attributes["Type"];
        relations.emplace(
            attributes["Id"],
            Relation{std::string(type.substr(type.rfind('/') + 1)),
                     (folder / attributes["Target"]).lexically_normal().relative_path().generic_string()});
      });
  return relations;
}

std::optional<std::string> partOfType(const ZipReader& archive, const Relations& relations,
                                      std::string_view type) {
  for (const auto& [id, relation] : relations)
    if (relation.type == type && archive.has(relation.part)) return relation.part;
  return std::nullopt;
}

std::vector<NumberFormat> formatsOfStyles(ZipReader& archive, const std::string& part) {
  std::map<std::uint32_t, NumberFormat> custom;
  std::vector<NumberFormat> formats;
  visitElements(archive, part, [&](std::string_view parent, std::string_view name, XmlAttributes attributes) {
    requireRoom(archive, custom.size() + formats.size());
    const std::string_view written = attributes["numFmtId"];
    std::uint32_t id = 0;
    std::from_chars(written.begin(), written.end(), id);
    if (parent == "numFmts" && name == "numFmt") custom[id] = parseFormat(attributes["formatCode"]);
    if (parent != "cellXfs" || name != "xf") return;
    formats.push_back(custom.contains(id) ? custom[id] : builtInFormat(id));
    formats.back().marksText |= attributes.isTrue("quotePrefix");
  });
  return formats;
}

// A few lines of prose, one to a row.
bool isCoverPage(const Sheet& sheet) {
  constexpr std::size_t kMostCoverLines = 20;
  const auto isProse = [&](const Cell& cell) {
    return cell.kind == Cell::Kind::Text && sheet.texts[cell.bits].contains(' ');
  };
  return !sheet.filtered && sheet.cells.size() == sheet.rowEnds.size() &&
         sheet.cells.size() <= kMostCoverLines && std::ranges::all_of(sheet.cells, isProse);
}

class Workbook {
 public:
  Workbook(const std::filesystem::path& path, const Workers& workers) : archive_(path, workers) {
    const auto main = partOfType(archive_, relationsOf(archive_, ""), "officeDocument");
    if (!main || main->ends_with(".bin")) throw otherKind();
    relations_ = relationsOf(archive_, *main);
    visitElements(archive_, *main, std::bind_front(&Workbook::visit, this));
    if (sheets_.empty()) throw otherKind();
  }

  Sheet read(const std::optional<std::string>& name) {
    if (name && !std::ranges::contains(sheets_, *name, &Listed::name))
      throw archive_.fault(
          "unknown-sheet",
          "The workbook has no sheet " + quote(*name) + ". It has " + listNames(names()) + ".",
          suggestName(*name, names()));
    if (const auto styles = partOfType(archive_, relations_, "styles"))
      settings_.formats = formatsOfStyles(archive_, *styles);
    Sheet sheet;
    if (const auto shared = partOfType(archive_, relations_, "sharedStrings"))
      sheet.texts = parseSharedTexts(archive_, *shared);
    settings_.sharedTextCount = sheet.texts.size();
    const Listed* cover = nullptr;
    for (const Listed& listed : sheets_) {
      if (name ? listed.name != *name : listed.isHidden) continue;
      parse(listed, sheet);
      if (sheet.cells.empty()) continue;
      if (name || !isCoverPage(sheet)) {
        if (cover != nullptr) sheet.passedCover = cover->name;
        return sheet;
      }
      if (cover == nullptr) cover = &listed;
    }
    if (cover != nullptr) {
      parse(*cover, sheet);
      return sheet;
    }
    throw archive_.fault("empty-file",
                         name ? "The sheet " + quote(*name) + " is empty." : "Every visible sheet is empty.",
                         "Set 'sheet' to one with a table. The workbook has " + listNames(names()) + ".");
  }

  std::vector<std::string> names() const {
    std::vector<std::string> all;
    all.reserve(sheets_.size());
    for (const Listed& listed : sheets_) all.push_back(listed.name);
    return all;
  }

 private:
  struct Listed {
    std::string name;
    std::string part;
    bool isHidden = false;
  };

  void parse(const Listed& listed, Sheet& sheet) {
    sheet = {.name = listed.name, .texts = std::move(sheet.texts)};
    parseSheet(archive_, listed.part, settings_, sheet);
  }

  void visit(std::string_view parent, std::string_view name, XmlAttributes attributes) {
    if (name == "workbookPr" && attributes.isTrue("date1904")) settings_.epoch = Epoch::Of1904;
    if (name == "calcPr") settings_.asksForCalculation = attributes.isTrue("fullCalcOnLoad");
    if (parent != "sheets") return;
    requireRoom(archive_, sheets_.size());
    const auto relation = relations_.find(attributes["id"]);
    if (relation == relations_.end() || relation->second.type != "worksheet") return;
    const std::string_view state = attributes["state"];
    sheets_.push_back(
        {std::string(attributes["name"]), relation->second.part, !state.empty() && state != "visible"});
    unescape(sheets_.back().name);
  }

  Failure otherKind() const {
    return archive_.fault(
        "not-xlsx", "The file is a zip archive with no .xlsx sheet in it.",
        "If it is an .ods, .xlsb or Numbers file, open it and save it as .xlsx. Otherwise unpack it.");
  }

  ZipReader archive_;
  Relations relations_;
  std::vector<Listed> sheets_;
  WorkbookSettings settings_;
};

}  // namespace

Sheet readSheet(const std::filesystem::path& path, const std::optional<std::string>& name,
                const Workers& workers) {
  return Workbook(path, workers).read(name);
}

}  // namespace tenon::excel

tenon::Result<std::vector<std::string>> tenon::readSheetNames(const std::filesystem::path& path,
                                                              const std::stop_token& stop) {
  try {
    const Workers workers(1, stop, {});
    return excel::Workbook(path, workers).names();
  } catch (const Failure& failure) {
    return std::unexpected(failure.diagnostic);
  }
}
