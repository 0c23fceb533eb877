// What a reader's path may stand for, and how a file's bytes become text.
#include <sys/resource.h>
#include <zlib.h>

#include <QScopeGuard>
#include <QStringEncoder>
#include <QTest>
#include <csignal>
#include <random>

#include "core/io/file_name.hpp"
#include "core/io/text/compression.hpp"
#include "core/io/text/encoding.hpp"
#include "tests/core/workspace.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

std::string step(const std::string& type, const std::string& path, const std::string& options = {}) {
  return "{type: " + type + ", config: {path: '" + path + "'" + options + "}}";
}

Request chain(const Workspace& workspace, const std::string& steps) {
  Request request = workspace.request("pipeline: {type: chain, transforms: [" + steps + "]}");
  request.threads = 3;
  return request;
}

Request reading(const Workspace& workspace, const std::string& path, const std::string& options = {}) {
  return chain(workspace, step(tableSpecForFile(path, Category::Read).type, path, options));
}

// The rows, which must not depend on the size of a chunk.
std::string rowsOf(Workspace& workspace, const std::string& path, const std::string& options = {}) {
  Request request = reading(workspace, path, options);
  const std::string rows = workspace.rows(request);
  request.chunkBytes = 3;
  return workspace.rows(request) == rows ? rows : "with small chunks: " + workspace.rows(request);
}

std::string errorOfRun(Workspace& workspace, const Request& request) {
  const auto summary = workspace.engine.run(request, {});
  return summary ? "" : summary.error().front().code;
}

StepReport reportOf(Workspace& workspace, const std::string& path, const std::string& options = {}) {
  return workspace.engine.check(reading(workspace, path, options)).value().steps[0];
}

std::string found(const StepReport& report, const std::string& option) {
  const auto finding = std::ranges::find(report.findings, option, &Finding::option);
  return finding == report.findings.end() ? "(none)" : std::get<std::string>(finding->value);
}

std::string packed(std::string_view text, Compression compression) {
  Buffer<char> bytes;
  appendPacked(bytes, text, compression);
  return {bytes.begin(), bytes.end()};
}

std::string encoded(const QString& text, QStringConverter::Encoding encoding, bool isMarked = true) {
  QStringEncoder encoder(encoding,
                         isMarked ? QStringConverter::Flag::WriteBom : QStringConverter::Flag::Default);
  return QByteArray(encoder(text)).toStdString();
}

[[nodiscard]] auto limited(decltype(RLIMIT_FSIZE) resource, rlim_t most) {
  std::ignore = std::signal(SIGXFSZ, SIG_IGN);
  rlimit old{};
  getrlimit(resource, &old);
  const rlimit low{most, old.rlim_max};
  setrlimit(resource, &low);
  return qScopeGuard([=] { setrlimit(resource, &old); });
}

}  // namespace

class SourcesTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void nameSaysTheFormat() {
    for (const char* name :
         {"a/out.jsonl", "out.JSONL.gz", "out.jsonl-00000-of-00003", "out-00000-of-00003.jsonl.zst",
          "out.jsonl.gz-00001-of-00003", "out.jsonl-????\?-of-*", "out.jsonl*"}) {
      QCOMPARE(FileName(name).stem, "out");
      QCOMPARE(tableSpecForFile(name, Category::Read).type, "ReadFromJson");
    }
    QCOMPARE(FileName("best-of-.csv").stem, "best-of-");
    QCOMPARE(tableSpecForFile("out.txt", Category::Write).type, "WriteToCsv");
  }

  void refusesAnOutputNamedForAnotherFormat() {
    Workspace workspace;
    workspace.write("in.csv", "a\n1\n");
    for (const auto& [name, code] : {std::pair{"o.parquet", "bad-output-name"},
                                     {"o.XLSX", "bad-output-name"},
                                     {"o.csv.bz2", "bad-output-name"},
                                     {"o.yaml", "bad-output-name"},
                                     {"o.txt", ""},
                                     {"o.dat", ""}})
      QCOMPARE(errorOfRun(workspace,
                          chain(workspace, step("ReadFromCsv", "in.csv") + ',' + step("WriteToCsv", name))),
               code);
  }

  void patternMatchesColumnsByName() {
    Workspace workspace;
    workspace.write("数据 [1]/b.csv", "name;id;extra\nOak;2;x\n");
    workspace.write("数据 [1]/a.csv", "id,name\n1,Elm\n");
    workspace.write("数据 [1]/é.csv", "");
    workspace.write("数据 [1]/.hidden.csv", "id\n9\n");
    workspace.write("数据 [1]/d.csv/folder", "");
    for (const char* pattern : {"数据 [1]/*.csv", "?? [1]/?.csv", "*/*"})
      QCOMPARE(rowsOf(workspace, pattern),
               "{\"id\":1,\"name\":\"Elm\",\"extra\":null}\n{\"id\":2,\"name\":\"Oak\",\"extra\":\"x\"}\n");
    const StepReport report = reportOf(workspace, "*/*.csv");
    QCOMPARE(report.inputFile, workspace.path("数据 [1]/a.csv"));
    QCOMPARE(report.inputs.files.size(), 3U);
    QVERIFY(std::ranges::contains(report.inputs.folders, workspace.path("数据 [1]")));
    QCOMPARE(found(report, "delimiter"), "(none)");
    QCOMPARE(found(report, "encoding"), "utf-8");
    QCOMPARE(report.disagreements.at(0).option, "delimiter");

    QVERIFY(rowsOf(workspace, "*.tsv").starts_with("missing-file"));
    QVERIFY(rowsOf(workspace, "**/*.csv").starts_with("bad-pattern"));
    QVERIFY(rowsOf(workspace, "数据 [1]").starts_with("unreadable-file"));
    workspace.write("数据 [1]/?.csv", "only\n1\n");
    QCOMPARE(rowsOf(workspace, "数据 [1]/?.csv"), "{\"only\":1}\n");
  }

  void typesAreThoseOfOneLongFile() {
    const std::array<std::string, 3> parts{"1.50,NA,NA,9007199254740993,1\n2,7,NA,1,\n", "3,8,NA,1,2\n",
                                           "4,9,1,1,3\n4,9,1,1,3\n007,x,2,0.5,2.5\n"};
    Workspace workspace;
    const std::string header = "a,b,c,d,e\n";
    for (std::size_t p = 0; p < parts.size(); ++p)
      workspace.write("p" + std::to_string(p), header + parts[p]);
    workspace.write("all", header + parts[0] + parts[1] + parts[2]);
    QVERIFY(rowsOf(workspace, "all")
                .starts_with(R"({"a":"1.50","b":"NA","c":null,"d":"9007199254740993","e":1})"));
    Request copy = chain(workspace, step("ReadFromCsv", "p?") + ',' + step("WriteToJson", "out"));
    copy.chunkBytes = 5;
    QCOMPARE(errorOfRun(workspace, copy), "");
    QCOMPARE(workspace.read("out"), rowsOf(workspace, "all"));
  }

  void emptyFileAgreesWithAnyFinding() {
    Workspace workspace;
    workspace.write("a.txt", "");
    workspace.write("b.txt", encoded("x\n", QStringConverter::Utf16LE));
    const Analysis analysis = workspace.engine.check(chain(workspace, step("ReadFromText", "*.txt"))).value();
    QCOMPARE(found(analysis.steps[0], "encoding"), "utf-16");
  }

  void unitsOfTwoFilesMeetAtTheFiner() {
    using enum Detail::Form;
    const auto common = [](const Detail& a, const Detail& b) {
      return commonField({"v", Type::Text, a}, {"v", Type::Text, b}).detail;
    };
    QVERIFY(common({Timestamp, 0, 3}, {Timestamp, 0, 6}) == Detail(Timestamp, 0, 6));
    QVERIFY(common({Decimal, 20, 2}, {Decimal, 22, 10}) == Detail(Decimal, 28, 10));
    QVERIFY(common({Date}, {Timestamp}) == Detail());
  }

  void patternReadsWorkbooks() {
    Workspace workspace;
    for (const auto& [name, text] : {std::pair{"a.xlsx", "id,v\n1,2\n"}, {"b.xlsx", "v,w\nx,3\n"}}) {
      workspace.write("in.csv", text);
      QCOMPARE(workspace.engine.saveRows(reading(workspace, "in.csv"), 0, {}, workspace.path(name)).value(),
               1U);
    }
    QCOMPARE(rowsOf(workspace, "*.xlsx"),
             "{\"id\":1,\"v\":\"2\",\"w\":null}\n{\"id\":null,\"v\":\"x\",\"w\":3}\n");
  }

  void patternSeesNewFilesAndNamesTheBadOne() {
    Workspace workspace;
    workspace.write("a.json", "{\"v\":{\"x\":1}}\n");
    workspace.write("b.json", "{\"v\":{\"y\":2}}\n");
    QCOMPARE(reportOf(workspace, "*.json").schema->at(0).detail.parts.size(), 2U);
    workspace.write("c.json", "{\"v\":null}\n{\"v\":\n");
    QCOMPARE(rowsOf(workspace, "*.json"), "malformed-row at c.json:2:1");
    workspace.write("1.csv", "n\n1\n");
    workspace.write("2.csv", "n\n1\n0\n");
    const Request divided =
        chain(workspace, step("ReadFromCsv", "*.csv") + ", {type: Filter, config: {keep: 1 / n > 0}}");
    QVERIFY(workspace.rows(divided).ends_with("at 2.csv:3:1"));
  }

  void readsShards() {
    for (const auto& ends : {std::pair<std::string, std::string>{"out.csv", ""}, {"out", ".csv"}}) {
      const auto named = [&](const char* shard) { return ends.first + shard + ends.second; };
      Workspace workspace;
      workspace.write(named("-00002-of-00003"), "n\n3\n");
      workspace.write(named("-00000-of-00003"), "n\n1\n");
      QVERIFY(rowsOf(workspace, "out.csv").starts_with("missing-shard"));
      QVERIFY(rowsOf(workspace, "out*").starts_with("missing-shard"));
      QCOMPARE(rowsOf(workspace, ends.first + "-00002-*"), "{\"n\":3}\n");
      workspace.write(named("-00001-of-00003"), "");
      QCOMPARE(rowsOf(workspace, "out.csv"), "{\"n\":1}\n{\"n\":3}\n");
      QCOMPARE(found(reportOf(workspace, "out.csv"), "path"), named("-????\?-of-?????"));
      QCOMPARE(errorOfRun(workspace, chain(workspace, step("ReadFromCsv", "out.csv") + ',' +
                                                          step("WriteToCsv", "out.csv"))),
               "path-clash");
      workspace.write(named("-00000-of-00001"), "n\n1\n");
      QVERIFY(rowsOf(workspace, "out.csv").starts_with("mixed-shards"));
    }
  }

  void refusesAnOutputThatAPatternWouldRead() {
    Workspace workspace;
    workspace.write("in/a.csv", "n\n1\n");
    std::filesystem::create_directory_symlink("in", workspace.path("link"));
    for (const auto& [output, code] : {std::pair{"in/new.csv", "path-clash"},
                                       {"link/new.csv", "path-clash"},
                                       {"in/new.txt", ""},
                                       {"in/deeper/new.csv", ""},
                                       {"new.csv", ""}})
      QCOMPARE(errorOfRun(workspace, chain(workspace, step("ReadFromCsv", "in/*.csv") + ',' +
                                                          step("WriteToCsv", output))),
               code);
    QCOMPARE(workspace.engine.saveRows(reading(workspace, "in/*.csv"), 0, {}, workspace.path("in/b.csv"))
                 .error()
                 .code,
             "path-clash");
  }

  void manyFilesNeedFewDescriptors() {
    Workspace workspace;
    for (int file = 0; file < 150; ++file) {
      workspace.write(std::to_string(file) + ".csv", "k\n1\n");
      workspace.write(std::to_string(file) + ".csv.gz", packed("k\n1\n", Compression::Gzip));
    }
    const Request request = workspace.request(R"(pipeline: {transforms: [
      {type: ReadFromCsv, name: A, config: {path: '*.csv'}}, {type: ReadFromCsv, name: B, config: {path: '*.csv*'}},
      {type: Join, input: {a: A, b: B}, config: {equalities: k}}]})");
    const auto limit = limited(RLIMIT_NOFILE, 100);
    QCOMPARE(workspace.engine.preview(request, 1, 0).value().rows.rowCount, 300U);
    QCOMPARE(workspace.engine.preview(request, 2, 0).value().rows.rowCount, 150U * 300U);
  }

  void unpacks() {
    for (const auto& [name, kind] :
         {std::pair{"f.csv.gz", Compression::Gzip}, {"f.csv.zst", Compression::Zstd}}) {
      Workspace workspace;
      const std::string bytes = packed("a,b\n1,", kind) + packed("", kind) + packed("x\n2,y\n", kind);
      workspace.write(name, bytes);
      QCOMPARE(rowsOf(workspace, name), "{\"a\":1,\"b\":\"x\"}\n{\"a\":2,\"b\":\"y\"}\n");
      QCOMPARE(workspace.fileNames(), QStringList({name}));
      std::string corrupt = bytes;
      corrupt[bytes.size() - 2] ^= 1;
      for (const std::string& bad : {bytes.substr(0, bytes.size() - 1), bytes.substr(0, 3), corrupt,
                                     bytes + "more", std::string("a,b\n")}) {
        workspace.write(name, bad);
        QCOMPARE(rowsOf(workspace, name), std::string("bad-compression at ") + name);
      }
      workspace.write(name, packed("a\n1\n2,3\n", kind));
      QCOMPARE(rowsOf(workspace, name), std::string("malformed-row at ") + name + ":3:3");
      workspace.write("plain.csv", bytes);
      QCOMPARE(rowsOf(workspace, "plain.csv"), "not-utf8 at plain.csv:1:1");
    }
  }

  void refusesAFileThatSwellsWithoutEnd() {
    Workspace workspace;
    const std::string piece = packed(std::string(16 << 20, '\n'), Compression::Zstd);
    workspace.write("f.zst", QByteArray::fromStdString(piece).repeated(1000).toStdString());
    QCOMPARE(workspace.rows(reading(workspace, "f.zst")), "unpacks-too-large at f.zst");
  }

  void awkwardLinesSurviveWritingAndPacking() {
    constexpr std::array kPieces{"a",  "\"",  ",",    " ",    "\t",           "é",
                                 "😀", "\\n", "None", "\x01", "\xEF\xBB\xBF", "\r."};
    for (unsigned seed = 0; seed < 20; ++seed) {
      std::mt19937 random(seed);
      std::string text = "first\n";
      for (int line = 0; line < 200; ++line, text += '\n')
        while (random() % 4 != 0) text += kPieces[random() % kPieces.size()];
      Workspace workspace;
      workspace.write("0.txt", text);
      for (const auto& [from, to] :
           {std::pair{"0.txt", "1.txt.gz"}, {"1.txt.gz", "2.txt.zst"}, {"2.txt.zst", "3.txt"}}) {
        Request copy = chain(workspace, step("ReadFromText", from) + ',' + step("WriteToText", to));
        copy.chunkBytes = 1 + random() % 300;
        QCOMPARE(errorOfRun(workspace, copy), "");
      }
      QCOMPARE(workspace.read("3.txt"), text);
      std::string unpacked(text.size() + 1, '\0');
      gzFile file = gzopen(workspace.path("1.txt.gz").c_str(), "rb");
      unpacked.resize(gzfread(unpacked.data(), 1, unpacked.size(), file));
      QCOMPARE(gzdirect(file), 0);
      QCOMPARE(gzclose(file), Z_OK);
      QCOMPARE(unpacked, text);
    }
  }

  void decodes() {
    Workspace workspace;
    const QString text =
        "名,b\r\n" + QString("😀é,1\r\n").repeated(30'000);  // Some pair is split between two blocks.
    workspace.write("f", text.toStdString());
    const std::string rows = workspace.rows(reading(workspace, "f"));
    for (const auto& [encoding, name] : {std::pair{QStringConverter::Utf16LE, "utf-16"},
                                         {QStringConverter::Utf16BE, "utf-16"},
                                         {QStringConverter::Utf32LE, "utf-32"},
                                         {QStringConverter::Utf32BE, "utf-32"},
                                         {QStringConverter::Utf8, "utf-8"}}) {
      workspace.write("f.gz", packed(encoded(text, encoding), Compression::Gzip));
      QCOMPARE(workspace.rows(reading(workspace, "f.gz")), rows);
      QCOMPARE(found(reportOf(workspace, "f.gz"), "encoding"), name);
      QCOMPARE(rowsOf(workspace, "f.gz", ", encoding: latin1"), "wrong-encoding at f.gz");
    }
    workspace.write("f", encoded("name\nÉlan\n", QStringConverter::Utf16BE, false));
    QCOMPARE(rowsOf(workspace, "f"), "not-utf8 at f:1:1");
    QCOMPARE(rowsOf(workspace, "f", ", encoding: utf-16"), "wrong-encoding at f");
    QCOMPARE(rowsOf(workspace, "f", ", encoding: UTF-16BE"), "{\"name\":\"Élan\"}\n");
    workspace.write("f", "a\n\x80\xFC\n");
    QCOMPARE(rowsOf(workspace, "f", ", encoding: cp1252"), "{\"a\":\"€ü\"}\n");
    QCOMPARE(found(reportOf(workspace, "f", ", encoding: cp1252"), "encoding"), "windows-1252");
    QVERIFY(rowsOf(workspace, "f", ", encoding: ansi").starts_with("bad-option"));
    workspace.write("f", "a\n\xBC\xFC\nx\xBC");
    QCOMPARE(rowsOf(workspace, "f", ", encoding: gbk"), "not-utf8 at f:3:2");
    for (const std::string& name : encodingNames()) QVERIFY_THROWS_NO_EXCEPTION(Decoder{name});
  }

  void showsRawLinesOfABrokenStep() {
    Workspace workspace;
    workspace.write("a.csv.gz", packed("a,b\r\n\"M\xFCller\r\n\r\nlast", Compression::Gzip));
    using Lines = std::vector<std::string>;
    QCOMPARE(workspace.engine.rawLines(reading(workspace, "*.gz", ", nonsense: 1"), 0, 9).value(),
             Lines({"a,b", "\"M\uFFFDller", "", "last"}));
    QCOMPARE(workspace.engine.rawLines(reading(workspace, "*.gz", ", encoding: latin1"), 0, 2).value(),
             Lines({"a,b", "\"Müller"}));
    QCOMPARE(workspace.engine.rawLines(reading(workspace, "gone"), 0, 2).error().code, "missing-file");
  }

  void namesWhatAWebPageLeftInAPipeline() {
    for (const auto& [text, cause] : {std::pair{"```yaml\npipeline: {}\n```\n", "Markdown"},
                                      {"pipeline:\n  type:\u00A0chain\n  transforms: []\n", "no-break"}}) {
      const Diagnostic error = readDocument(text)->diagnostics.at(0);
      QVERIFY2(error.message.contains(cause), error.message.c_str());
    }
  }

  void fullDiskLeavesTheOldOutput() {
    Workspace workspace;
    const std::string rows = "n\n" + QByteArray("12345\n").repeated(100'000).toStdString();
    workspace.write("in.csv", rows);
    workspace.write("in.csv.gz", packed(rows, Compression::Gzip));
    workspace.write("out.csv", "old");
    const auto codeFor = [&](const char* input) {
      const auto limit = limited(RLIMIT_FSIZE, 100'000);
      return errorOfRun(workspace,
                        chain(workspace, step("ReadFromCsv", input) + ',' + step("WriteToCsv", "out.csv")));
    };
    QCOMPARE(codeFor("in.csv"), "unwritable-file");
    QCOMPARE(codeFor("in.csv.gz"), "no-scratch-space");
    QCOMPARE(workspace.read("out.csv"), "old");
    QCOMPARE(workspace.fileNames(), QStringList({"in.csv", "in.csv.gz", "out.csv"}));
  }

  void laterFileThatChangesMidRunIsAnError() {
    Workspace workspace;
    workspace.write("a.csv", "n\n1\n");
    workspace.write("b.csv", "n\n2\n3\n");
    Request request = chain(workspace, step("ReadFromCsv", "?.csv") + ',' + step("WriteToCsv", "out.csv"));
    request.threads = 1;
    request.onProgress = [&](double /*share*/) { std::filesystem::resize_file(workspace.path("b.csv"), 4); };
    QCOMPARE(describeError(workspace.engine.run(request, {}).error().front(), *request.document),
             "file-changed at b.csv");
    QCOMPARE(workspace.fileNames(), QStringList({"a.csv", "b.csv"}));
  }
};

QTEST_APPLESS_MAIN(SourcesTest)
#include "sources_test.moc"
