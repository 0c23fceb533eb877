// Each shortcut for speed against the plain way to the same result, on seeded data.
#include <hwy/targets.h>
#include <zlib.h>

#include <QScopeGuard>
#include <QTest>
#include <charconv>
#include <format>
#include <map>
#include <random>

#include "core/base/file_appender.hpp"
#include "core/io/csv/csv_kinds.hpp"
#include "core/io/csv/csv_tokenizer.hpp"
#include "core/io/parquet/arrow_module.hpp"
#include "core/io/parquet/snappy.hpp"
#include "core/ops/group_numbers.hpp"
#include "core/table/spelling.hpp"
#include "tests/core/workspace.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

std::string digits(std::mt19937_64& random, std::size_t count) {
  std::string text;
  while (text.size() < count) text += static_cast<char>('0' + random() % 10);
  return text;
}

std::string integerText(std::mt19937_64& random, std::size_t mostDigits) {
  return (random() % 3 == 0 ? "-" : "") +
         std::to_string(std::stoll(digits(random, 1 + random() % mostDigits)));
}

std::string chain(const std::string& steps) { return "pipeline: {type: chain, transforms: [" + steps + "]}"; }

std::string rowsOf(Workspace& workspace, const std::string& steps, std::size_t chunkBytes = 0,
                   std::size_t threads = 2) {
  Request request = workspace.request(chain(steps));
  request.chunkBytes = chunkBytes;
  request.threads = threads;
  return workspace.rows(request);
}

std::string gzipped(const std::string& text, gz_header header) {
  z_stream stream{};
  deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
  deflateSetHeader(&stream, &header);
  std::string packed(text.size() + 1000, '\0');
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(text.data()));
  stream.avail_in = text.size();
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = packed.size();
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

std::string nearlyPlainCell(std::mt19937_64& random, std::size_t c) {
  std::string cell = integerText(random, c % 2 == 0 ? 6 : 18);
  if (c % 3 == 1 && random() % 2 == 0) cell += "." + digits(random, random() % 40);
  if (c % 4 == 3 && random() % 3 == 0) cell.insert(random() % cell.size(), 1, "0-. e"[random() % 5]);
  if (c % 5 == 2 && random() % 9 == 0) cell = "\"" + digits(random, random() % 70) + ",1,\n2,\"";
  if (c > 0 && random() % 9 == 0) cell.clear();
  return cell;
}

Request leftJoin(Workspace& workspace, const std::string& tableFields) {
  return workspace.request(
      "pipeline: {transforms: [{type: ReadFromCsv, name: F, config: {path: facts.csv}}, "
      "{type: ReadFromCsv, name: T, config: {path: table.csv}}, "
      "{type: Join, input: {F: F, T: T}, config: {type: left, equalities: k, fields: {F: [id], T: [" +
      tableFields + "]}}}, {type: WriteToCsv, input: Join, config: {path: out.csv}}]}");
}

}  // namespace

class ShortcutsTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void numbersAreSpelledAsTheLibraryDoes() {
    std::mt19937_64 random(1);
    std::array<char, kLongestNumber> room{};
    for (const std::int64_t edge : {0L, -1L, 99'999'999L, 100'000'000L, INT64_MAX, INT64_MIN})
      QCOMPARE(std::string(room.data(), spellInt(room.data(), edge)), std::to_string(edge));
    QCOMPARE(doubleAsString(-0.0), "-0.0");
    for (int round = 0; round < 200'000; ++round) {
      const std::int64_t whole = static_cast<std::int64_t>(random()) >> (random() % 64);
      QCOMPARE(std::string(room.data(), spellInt(room.data(), whole)), std::to_string(whole));
      const double value = std::stod(integerText(random, 11) + "." + digits(random, 1 + random() % 8));
      if (std::abs(value) < 1e-4) continue;
      const std::string plain(room.data(),
                              std::to_chars(room.begin(), room.end(), value, std::chars_format::fixed).ptr);
      QCOMPARE(doubleAsString(value), plain.contains('.') ? plain : plain + ".0");
    }
  }

  void integersAreToldByTheirSize() {
    QCOMPARE(classifyCell("-9007199254740992"), kIntCell);
    QCOMPARE(classifyCell("9007199254740993"), kBigIntCell);
    QCOMPARE(classifyCell("-9223372036854775808"), kBigIntCell);
    QCOMPARE(classifyCell("9223372036854775808"), kTextCell);
    QCOMPARE(classifyCell("-9223372036854775809"), kTextCell);
  }

  void numbersAreParsedAlikeAtEveryVectorWidth() {
    std::mt19937_64 random(2);
    std::string csv = "i,d\n";
    std::string expected;
    for (int row = 0; row < 20'000; ++row) {
      const std::string whole = integerText(random, 18);
      std::string real = integerText(random, 10);
      if (random() % 5 > 0) real += "." + digits(random, 1 + random() % 10);
      if (real.contains('.') && random() % 20 == 0) real += "e-3";
      csv += std::format("{0},{2}{1}{2}\n", whole, real, random() % 20 == 0 ? "\"" : "");
      expected += std::format("{{\"i\":{},\"d\":{}}}\n", std::stoll(whole), doubleAsString(std::stod(real)));
    }
    const auto restore = qScopeGuard([] { hwy::DisableTargets(0); });
    for (const std::int64_t disabled : {0LL, HWY_AVX2 - 1, HWY_SSE2 - 1}) {
      hwy::DisableTargets(disabled);
      Workspace workspace;
      workspace.write("n.csv", csv);
      QCOMPARE(rowsOf(workspace,
                      "{type: ReadFromCsv, config: {path: n.csv}}, "
                      "{type: MapToFields, config: {language: python, fields: {i: i + 0, d: d * 1.0}}}"),
               expected);
    }
  }

  void plainCellsAreToldAsOneByOne() {
    const auto restore = qScopeGuard([] { hwy::DisableTargets(0); });
    for (int seed = 0; seed < 90; ++seed) {
      hwy::DisableTargets(std::array{0LL, HWY_AVX2 - 1, HWY_SSE2 - 1}[seed % 3]);
      std::mt19937_64 random(seed);
      const std::size_t width = 2 + random() % (seed % 10 == 0 ? 90 : 6);
      const char* ending = std::array{"\n", "\r\n"}[seed % 2];
      std::vector<std::vector<std::string>> columns(width);
      std::string text;
      for (std::size_t row = 1 + random() % 400; row > 0; --row) {
        for (std::size_t c = 0; c < width; ++c) {
          text += columns[c].emplace_back(nearlyPlainCell(random, c)) + (c + 1 < width ? "," : ending);
        }
      }
      Cells cells;
      cells.text.append(text.data(), text.size());
      QVERIFY(tokenizeCsv(cells, 0, text.size(), width));
      PlainKinds plain(cells, '.');
      for (std::size_t c = 0; c < width; ++c) {
        Buffer<RowId> unsettled;
        const CellKinds kinds = plain.settle(c, unsettled);
        CellKinds expected = kEmptyCell;
        for (RowId row = 0; const std::string& cell : columns[c]) {
          if (!std::ranges::binary_search(unsettled, row++))
            expected |= classifyCell(cell);
          else
            QVERIFY2(cell.size() > 15 || classifyCell(cell) == kTextCell || cell.contains('e') ||
                         cell.starts_with('.') || cell.starts_with("-."),
                     cell.c_str());
        }
        QCOMPARE(kinds, expected);
      }
    }
  }

  void aSmallTableIsWrittenAlikeOnceItIsRenderedWhole() {
    const std::array<std::string, 4> held{"a,1.5,\"x,y\"", "b,NA,", "c,2.50,\"say \"\"hi\"\"\"", "d,,z"};
    const std::array<std::string, 5> written{"\"x,y\",1.5,a", ",,b", "\"say \"\"hi\"\"\",2.50,c", "z,,d",
                                             ",,"};
    Workspace workspace;
    std::string table = "k,name,price,note\n";
    for (std::size_t k = 0; k < held.size(); ++k) table += std::format("{},{}\n", k, held[k]);
    workspace.write("table.csv", table);
    std::mt19937_64 random(9);
    std::string facts = "id,k\n";
    std::string expected = "id,note,price,name\n";
    for (int id = 0; id < 300; ++id) {
      const std::size_t k = random() % written.size();
      facts += std::format("{},{}\n", id, k);
      expected += std::format("{},{}\n", id, written[k]);
    }
    workspace.write("facts.csv", facts);
    Request request = leftJoin(workspace, "note, price, name");
    request.chunkBytes = 32;
    QVERIFY(workspace.engine.run(request, {}).has_value());
    QCOMPARE(workspace.read("out.csv"), expected);
  }

  void aSmallTableMayHaveNothingToRender() {
    for (const char* table : {"k,name,note\n1,a,\n2,b,\n", "k,name,note\n"}) {
      Workspace workspace;
      workspace.write("table.csv", table);
      std::string facts = "id,k\n";
      std::string expected = "id,note\n";
      for (int id = 0; id < 50; ++id) {
        facts += std::format("{},{}\n", id, id % 3);
        expected += std::format("{},\n", id);
      }
      workspace.write("facts.csv", facts);
      QVERIFY(workspace.engine.run(leftJoin(workspace, "note"), {}).has_value());
      QCOMPARE(workspace.read("out.csv"), expected);
    }
  }

  void blocksWrittenOutOfOrderMakeTheSameFile() {
    std::mt19937_64 random(4);
    Workspace workspace;
    FileAppender appender(workspace.path("out"));
    std::string expected;
    for (int piece = 0; piece < 150; ++piece) {
      const Buffer<char> bytes(random() % (piece % 9 == 0 ? 3 : 400'000), static_cast<char>(piece));
      expected.append(bytes.begin(), bytes.end());
      appender.add(bytes, random() % 2 == 0 ? std::this_thread::get_id() : std::thread::id());
      appender.writeSome();
    }
    appender.close();
    appender.commit();
    QVERIFY(workspace.read("out") == expected);
  }

  void onlyTheRowsAskedForAreNumbered() {
    const auto column = std::make_shared<Values>(Type::Int, 100'000);
    std::ranges::generate(column->ints, [next = 0]() mutable { return next++ / 2; });
    column->setNull(99'999);
    Selection firstRows;
    const Buffer<RowId> groups = GroupNumbers().numberRows(std::array<SharedValues, 1>{column}, 5, firstRows);
    QCOMPARE(std::vector(groups.begin(), groups.end()), (std::vector<RowId>{0, 0, 1, 1, 2}));
  }

  void groupsComeInTheOrderOfTheirFirstRows_data() {
    QTest::addColumn<int>("groupCount");
    for (const int count : {1, 40, 900, 30'000}) QTest::addRow("%d", count) << count;
  }
  void groupsComeInTheOrderOfTheirFirstRows() {
    QFETCH(const int, groupCount);
    std::mt19937_64 random(3);
    std::string csv = "k,v\n";
    std::vector<std::string> order;
    std::map<std::string, std::vector<int>> groups;
    for (int row = 0; row < 60'000; ++row) {
      const std::size_t number = random() % groupCount;
      const std::string key = std::string(1 + number % 20, 'k') + std::to_string(number);
      if (groups[key].empty()) order.push_back(key);
      groups[key].push_back(row);
      csv += std::format("{},{}\n", key, row);
    }
    std::string expected;
    for (const std::string& key : order) {
      std::string list;
      for (const int row : groups[key]) list += std::format(",{}", row);
      expected += std::format("{{\"k\":\"{}\",\"sum\":{},\"all\":[{}]}}\n", key,
                              std::ranges::fold_left(groups[key], 0L, std::plus()), list.substr(1));
    }
    Workspace workspace;
    workspace.write("g.csv", csv);
    for (const std::size_t threads : {1, 5})
      QCOMPARE(
          rowsOf(workspace,
                 "{type: ReadFromCsv, config: {path: g.csv}}, {type: Combine, config: {language: python, "
                 "group_by: [k], combine: {sum: {value: v, fn: sum}, all: {value: v, fn: group}}}}",
                 12'000, threads),
          expected);
  }

  void cellsWithLineBreaksSurviveAnyCut() {
    constexpr std::array kPieces{"word", " ", "\n", "\n", ",", "\"", "\",\"", "1,2\n"};
    for (unsigned seed = 0; seed < 20; ++seed) {
      std::mt19937_64 random(seed);
      std::string csv = "id,text\n";
      std::string expected;
      for (int row = 0; row < 300; ++row) {
        std::string text;
        for (std::size_t piece = 1 + random() % 12; piece-- > 0;) text += kPieces[random() % (4 + seed % 5)];
        csv +=
            std::format("{},\"{}\"\n", row, QString::fromStdString(text).replace("\"", "\"\"").toStdString());
        appendJsonString(expected += std::format("{{\"id\":{},\"text\":", row), text);
        expected += "}\n";
      }
      Workspace workspace;
      workspace.write("t.csv", csv);
      for (const std::size_t chunkBytes : {7, 100, 1500})
        QCOMPARE(rowsOf(workspace, "{type: ReadFromCsv, config: {path: t.csv}}", chunkBytes), expected);
    }
  }

  // In chunks of a line each, simdjson parses every row.
  void rowsThatLookAlikeReadAsIfParsed() {
    constexpr std::array kOdd{"null", "1.5", "\"a\\\"b\"", "\"x, y: z\"",         "true",
                              "[]",   "{}",  "1e5",        "12345678901234567890"};
    for (unsigned seed = 0; seed < 40; ++seed) {
      std::mt19937_64 random(seed);
      const std::string space = seed % 2 == 0 ? "" : " ";
      const auto value = [&](const std::string& usual) {
        return random() % 150 == 0 ? kOdd[random() % (1 + seed % kOdd.size())] : usual;
      };
      const auto field = [&](const std::string& key, const std::string& usual) {
        return std::format("\"{}\":{}{}", key, space, value(usual));
      };
      const std::string comma = "," + space;
      std::string lines;
      for (int row = 0; row < 200; ++row) {
        std::string items;
        for (std::size_t item = random() % 4; item-- > 0;)
          items += "{" + field("sku", "\"s\"") + (random() % 9 > 0 ? comma + field("n", "2") : "") +
                   (item > 0 ? "}" + comma : "}");
        lines +=
            std::format("{{{1}{0}{2}{0}{3}{0}{4}}}\n", comma,
                        field("a rather long name of a key", integerText(random, 18)),
                        field("who", std::format("\"{}\"", digits(random, row % 40))),
                        field("items", std::format("[{}]", items)), field("last", integerText(random, 3)));
      }
      Workspace workspace;
      workspace.write("r.jsonl", lines);
      const std::string read = "{type: ReadFromJson, config: {path: r.jsonl}}";
      const std::string parsed = rowsOf(workspace, read, 1);
      QCOMPARE(std::ranges::count(parsed, '\n'), 200);
      QCOMPARE(rowsOf(workspace, read), parsed);
    }
  }

  void gzipHeadersOfEveryKindAreRead() {
    std::array<Bytef, 12> words{"orders.csv"};
    for (int kinds = 0; kinds < 16; ++kinds) {
      const auto ifHas = [&](int kind) { return (kinds & kind) != 0 ? words.data() : nullptr; };
      const gz_header header{
          .extra = ifHas(1), .extra_len = 6, .name = ifHas(2), .comment = ifHas(4), .hcrc = kinds / 8};
      Workspace workspace;
      workspace.write("f.csv.gz", gzipped("a\n", header) + gzipped("1\n", header) + gzipped("2\n", header));
      QCOMPARE(rowsOf(workspace, "{type: ReadFromCsv, config: {path: f.csv.gz}}"), "{\"a\":1}\n{\"a\":2}\n");
    }
  }

  void snappyIsUnpackedAsTheLibraryPackedIt() {
    std::mt19937_64 random(4);
    for (int round = 0; round < 300; ++round) {
      std::string text;
      for (const std::size_t size = random() % (round < 290 ? 3000 : 200'000); text.size() < size;) {
        const std::size_t count = 1 + random() % (random() % 8 == 0 ? 400 : 12);
        const std::size_t distance =
            text.empty() || random() % 2 == 0
                ? 0
                : 1 + random() % std::min<std::size_t>(text.size(), 1U << (random() % 17));
        for (std::size_t i = 0; i < count; ++i)
          text += distance > 0 ? text[text.size() - distance] : static_cast<char>(random());
      }
      std::vector<char> packed(pq::arrowModule().longestCompressed(text.size()));
      packed.resize(pq::arrowModule().compress(text, packed));
      packed.shrink_to_fit();
      Buffer<char> out;
      pq::appendUnpacked({packed.data(), packed.size()}, out);
      QVERIFY(std::string_view(out) == text);
      if (!out.empty()) {
        const Buffer<char> stored = pq::storedAsSnappy(out);
        pq::appendUnpacked(std::string_view(stored), out = {});
        QVERIFY(std::string_view(out) == text);
      }
      QVERIFY_THROWS_EXCEPTION(std::runtime_error,
                               pq::appendUnpacked({packed.data(), packed.size() - 1}, out));
      for (int damage = 0; damage < 20; ++damage) {
        packed[random() % packed.size()] = static_cast<char>(random());
        try {
          pq::appendUnpacked({packed.data(), packed.size()}, out = {});
          QVERIFY(out.size() <= 22 * packed.size());
        } catch (const std::runtime_error& error) {
          QVERIFY(std::string_view(error.what()).contains("damaged"));
        }
      }
    }
  }

  void aNullWordChangesNoOtherSpelling() {
    Workspace workspace;
    workspace.write("in.csv", "a,b\n.5,1\nNA,2\n");
    QVERIFY(workspace.engine.run(workspace.request(chain("{type: ReadFromCsv, config: {path: in.csv}}, "
                                                         "{type: WriteToCsv, config: {path: out.csv}}")),
                                 {}));
    QCOMPARE(workspace.read("out.csv"), "a,b\n.5,1\n,2\n");
  }

  void quotesInASpareCellKeepARowOfNulls() {
    Workspace workspace;
    workspace.write("in.csv", "a,b\n1,2\n,,,\"\"\n3,4\n");
    QCOMPARE(rowsOf(workspace, "{type: ReadFromCsv, config: {path: in.csv, header: true, skiprows: 0}}"),
             "{\"a\":1,\"b\":2}\n{\"a\":null,\"b\":null}\n{\"a\":3,\"b\":4}\n");
  }

  void largeOutputsAreWholeAndNoLonger() {
    std::string csv = "id,near,text\n";
    for (std::int64_t row = 0; row < 300'000; ++row)
      csv += std::format("{},{},row {}\n", row * 7 - 1'000'000,
                         (std::int64_t{1} << 32) - 9'000'000 + row * 61, row % 1000);
    Workspace workspace;
    workspace.write("in.csv", csv);
    for (const char* steps :
         {"{type: ReadFromCsv, config: {path: in.csv}}, {type: WriteToParquet, config: {path: p.parquet}}",
          "{type: ReadFromParquet, config: {path: p.parquet}}, {type: WriteToCsv, config: {path: "
          "out.csv}}"}) {
      Request request = workspace.request(chain(steps));
      request.threads = 4;
      QVERIFY(workspace.engine.run(request, {}));
    }
    QVERIFY(workspace.read("out.csv") == csv);
  }
};

QTEST_GUILESS_MAIN(ShortcutsTest)
#include "shortcuts_test.moc"
