#include "core/io/csv/csv_number_guess.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <ranges>

#include "core/base/character_classes.hpp"
#include "core/base/wording.hpp"
#include "core/io/text/byte_scan.hpp"
#include "core/table/cells.hpp"
#include "core/table/spelling.hpp"

namespace tenon {
namespace {

// A plainer style comes first, and wins a tie.
const auto kNumberStyles = [] {
  std::vector<NumberStyle> styles;
  for (const std::string_view thousands : kThousandsMarks)
    for (const char decimal : {'.', ','})
      if (!thousands.starts_with(decimal)) styles.push_back({decimal, std::string(thousands)});
  return styles;
}();
constexpr std::size_t kPlainStyle = 0;
constexpr std::size_t kPointGroupsStyle = 3;
using StyleSet = std::bitset<2 * kThousandsMarks.size() - 2>;

constexpr std::size_t kTellingCells = 200;
constexpr auto kAmountSigns =
    std::to_array<std::string_view>({"$", "€", "£", "¥", "₹", "%", "(", ")", "-", "\u2212", " "});

// Four groups, of which all but the first have three digits.
bool couldBeAddress(std::string_view cell) {
  return std::ranges::all_of(std::views::split(cell, '.'), [](const auto& group) {
    return group.size() < 3 || std::string_view(group) <= "255";
  });
}

bool hasOnlyDigits(std::string_view text) {
  return std::ranges::all_of(text.substr(text.starts_with('-') ? 1 : 0), isAsciiDigit);
}

// What the cells of one column that have a mark in them say.
struct ColumnEvidence {
  std::size_t column = 0;
  bool isDeclared = false;
  bool hasIntegers = false;
  std::vector<std::string_view> marked;
  StyleSet fits = StyleSet().set();

  void narrow(std::string_view cell, CellKind kind) {
    for (std::size_t s = 0; s < fits.size(); ++s)
      fits[s] = fits[s] && ((kind == kDoubleCell && kNumberStyles[s].decimal == '.') ||
                            readsAsNumber(cell, kNumberStyles[s]));
  }

  // `1,234` and `1.234` are numbers with either decimal mark.
  bool fitsEitherDecimal() const {
    const auto fitsWith = [&](char decimal) {
      for (std::size_t s = 0; s < fits.size(); ++s)
        if (fits[s] && kNumberStyles[s].decimal == decimal) return true;
      return false;
    };
    return fitsWith('.') && fitsWith(',');
  }

  bool hasOnlyDigitPairs() const {
    return std::ranges::all_of(marked,
                               [](std::string_view cell) { return cell.size() == 3 && cell[1] == ','; });
  }

  // Phone numbers, addresses and lists are grouped too, but have no fractions and seldom differ in length.
  bool groupsAmounts(const NumberStyle& style) const {
    const std::string& mark = style.thousands;
    const auto hasFraction = [&](std::string_view cell) { return cell.contains(style.decimal); };
    if (std::ranges::any_of(marked, hasFraction) || mark == "'" || mark == "\u2019") return true;
    if (mark != "," && mark != ".") return false;
    const auto markCount = [&](std::string_view cell) { return std::ranges::count(cell, mark[0]); };
    const auto [fewest, most] = std::ranges::minmax(std::views::transform(marked, markCount));
    const auto isCode = [&](std::string_view cell) {
      return cell.find(mark) == 3 && !cell.contains(mark + '0');
    };
    const auto isShorterOrAddress = [&](std::string_view cell) {
      return markCount(cell) < 3 || couldBeAddress(cell);
    };
    // A list such as `7,101,205` has no member that starts with 0.
    const auto couldBeList = [](std::string_view cell) { return !cell.contains(",0"); };
    return most > 1 && (hasIntegers || fewest < most) && !std::ranges::all_of(marked, isCode) &&
           !(mark == "," && std::ranges::all_of(marked, couldBeList)) &&
           !(mark == "." && most == 3 && std::ranges::all_of(marked, isShorterOrAddress));
  }

  // Like `1,2` or `10,20`. Semicolons between cells are themselves a sign of decimal commas.
  bool couldBePairs(char delimiter) const {
    return !isDeclared && std::ranges::all_of(marked, [&](std::string_view cell) {
      if (delimiter == ';')
        return cell.size() == 3 && cell[0] != '0' && (cell[0] <= cell[2] || (hasIntegers && cell[2] == '0'));
      return cell.ends_with(",0") || !cell.contains(",0");
    });
  }

  bool hasOnlyCents() const {
    return std::ranges::all_of(marked, [](std::string_view cell) {
      return cell.find(',') + 3 == cell.size() && cell.contains(',');
    });
  }
};

// Like `$5`, `5 %`, `(5.00)` or `5-`.
bool isAmount(std::string_view text) {
  std::string_view bare = text;
  for (std::size_t before = 0; std::exchange(before, bare.size()) != bare.size();) {
    for (const std::string_view sign : kAmountSigns) {
      if (bare.starts_with(sign)) bare.remove_prefix(sign.size());
      if (bare.ends_with(sign)) bare.remove_suffix(sign.size());
    }
  }
  return bare != withoutSpaces(text) && '-' + std::string(bare) != withoutSpaces(text) && mayBeNumber(bare);
}

class NumberGuesser {
 public:
  NumberGuesser(const CsvSample& sample, const CsvHeader& header, const CsvOptions& options)
      : sample_(sample), header_(header), options_(options), sampled_(header.names.size()) {
    for (std::size_t s = 0; s < allowed_.size(); ++s)
      allowed_[s] = options.decimal.value_or(kNumberStyles[s].decimal) == kNumberStyles[s].decimal &&
                    options.thousands.value_or(kNumberStyles[s].thousands) == kNumberStyles[s].thousands;
    for (std::size_t c = 0; c < header.names.size(); ++c)
      if (const auto type = options.types.of(header.names[c]); !type || isNumber(*type))
        weigh({c, type.has_value()});
  }

  NumberGuess guess() const {
    const std::size_t chosen = choose();
    NumberGuess guess{kNumberStyles[chosen], sampled_};
    guess.style.thousands = options_.thousands.value_or(guess.style.thousands);
    for (const ColumnEvidence& column : columns_) {
      if (column.isDeclared) continue;
      const bool isRead = column.fits[chosen] &&
                          (isSettled(column) ||
                           (guess.style.decimal == '.' ? column.fits[kPlainStyle] : column.hasOnlyCents()));
      guess.columns[column.column] = isRead ? SampledAs::Marked : SampledAs::Unclear;
      if (guess.decimalDoubt || (options_.decimal && options_.thousands)) continue;
      if (header_.dialect.delimiter != ';' && guess.style.decimal == '.' && column.hasOnlyDigitPairs())
        continue;
      if (!isRead || (chosen == kPlainStyle && mayBeGrouped(column)))
        guess.decimalDoubt = unclearNumbers(sample_.locate(column.marked[0]), header_.names[column.column],
                                            column.marked[0], isRead ? std::optional('.') : std::nullopt);
    }
    guess.thousandsDoubt = amountDoubt_;
    return guess;
  }

 private:
  void weigh(ColumnEvidence evidence) {
    const std::vector<std::string>& nullWords = options_.nullWords.of(header_.names[evidence.column]);
    evidence.fits = allowed_;
    std::size_t longest = 0;
    bool mayHaveCodes = false;
    for (const CsvRecord& row : sample_.rows) {
      if (evidence.column >= row.cells.size()) continue;
      if (!header_.dialect.hasQuotes && row.cells[evidence.column].starts_with('"')) return;
      const std::string_view cell = withoutQuotes(row.cells[evidence.column]);
      // Further cells tell little, unless they are long enough to show a new mark.
      if (evidence.marked.size() > kTellingCells && cell.size() <= longest && !evidence.fitsEitherDecimal())
        continue;
      if (evidence.hasIntegers && plainNumberKind(cell) == kIntCell) continue;
      const CellKind kind = classifyCell(cell);
      if (kind == kEmptyCell || kind == kNullWordCell || std::ranges::contains(nullWords, cell)) continue;
      if (hasOnlyDigits(cell)) {
        if (kind == kTextCell && !evidence.isDeclared) return;
        evidence.hasIntegers = true;
        continue;
      }
      if (kind == kTextCell && hasBareExponent(cell)) {
        mayHaveCodes = true;
        continue;
      }
      evidence.narrow(cell, kind);
      if (evidence.fits.none()) return noteAmount(evidence, cell);
      evidence.marked.push_back(cell);
      longest = std::max(longest, cell.size());
    }
    if (mayHaveCodes && evidence.marked.empty()) return;
    if (!evidence.isDeclared) sampled_[evidence.column] = SampledAs::Unmarked;
    if (!evidence.marked.empty()) columns_.push_back(std::move(evidence));
  }

  void noteAmount(const ColumnEvidence& evidence, std::string_view cell) {
    const std::string& name = header_.names[evidence.column];
    if (amountDoubt_ || evidence.isDeclared || !isAmount(cell)) return;
    amountDoubt_ = csvDoubt("signed-amounts", sample_.locate(cell),
                            "The column " + quote(name) + " stays text, since " + quote(cell) +
                                " has a sign or brackets that no plain number has.",
                            "To calculate with it, remove those in a step and convert it with float(). To "
                            "keep it as text, declare it 'string' under 'dtype'.");
  }

  // The first style that reads all the columns that can be nothing but numbers. Where those disagree, the
  // plainest.
  std::size_t choose() const {
    StyleSet agreed = allowed_;
    for (const ColumnEvidence& column : columns_)
      if (isSettled(column)) agreed &= column.fits;
    return firstOf(agreed.any() ? agreed : allowed_);
  }

  bool isSettled(const ColumnEvidence& column) const {
    const NumberStyle& style = kNumberStyles[firstOf(column.fits)];
    if (!style.thousands.empty())
      return options_.thousands || column.isDeclared || column.groupsAmounts(style);
    return options_.decimal || (!column.fitsEitherDecimal() &&
                                (style.decimal == '.' || !column.couldBePairs(header_.dialect.delimiter)));
  }

  // Three decimals are common enough, except beside semicolons, or where whole numbers go without them.
  bool mayBeGrouped(const ColumnEvidence& column) const {
    return column.fits[kPointGroupsStyle] &&
           (header_.dialect.delimiter == ';' ||
            (column.hasIntegers &&
             std::ranges::any_of(column.marked, [](std::string_view cell) { return cell.ends_with('0'); })));
  }

  static std::size_t firstOf(const StyleSet& styles) {
    return styles.any() ? static_cast<std::size_t>(std::countr_zero(styles.to_ulong())) : kPlainStyle;
  }

  const CsvSample& sample_;
  const CsvHeader& header_;
  const CsvOptions& options_;
  StyleSet allowed_;
  std::vector<SampledAs> sampled_;
  std::vector<ColumnEvidence> columns_;
  std::optional<Diagnostic> amountDoubt_;
};

}  // namespace

NumberGuess guessNumbers(const CsvSample& sample, const CsvHeader& header, const CsvOptions& options) {
  return NumberGuesser(sample, header, options).guess();
}

bool mayBeNumber(std::string_view cell) {
  return std::ranges::any_of(kNumberStyles,
                             [&](const NumberStyle& style) { return readsAsNumber(cell, style); });
}

bool mayBeGroupOrFraction(std::string_view cell) {
  return readsAsNumber(cell, {'.', ","}) && readsAsNumber(cell, {',', "."});
}

Diagnostic unclearNumbers(Location place, const std::string& column, std::string_view cell,
                          std::optional<char> decimal) {
  const std::string mark = decimal == '.' ? "point" : "comma";
  return csvDoubt(
      "unclear-numbers", std::move(place),
      "The column " + quote(column) + ", with " + quote(cell) +
          (decimal ? ", is read with a decimal " + mark + ", though the " + mark + " may group thousands."
                   : ", stays text, though it may be numbers."),
      "Say what the marks mean with 'decimal' and 'thousands', or declare the column under 'dtype'.");
}

}  // namespace tenon
