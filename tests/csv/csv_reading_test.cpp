// The options of ReadFromCsv and its guesses, at many chunk sizes.
#include <QTest>

#include "core/transforms/columns.hpp"
#include "core/transforms/field_types.hpp"
#include "core/yaml/node.hpp"
#include "tests/core/workspace.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

Request reading(const Workspace& workspace, const std::string& config) {
  return workspace.request("pipeline: {transforms: [{type: ReadFromCsv, config: " + config + "}]}");
}

std::string configWith(const QByteArray& options) { return "{path: f, " + options.toStdString() + "}"; }

// JSON lines on one line, with single quotes for double ones.
QByteArray compact(const std::string& rows) {
  return QByteArray::fromStdString(rows).replace('"', '\'').replace('\n', "");
}

// `rows` may be an error instead. `notes` are the unusual findings, then the warnings.
void add(const char* name, const char* options, const std::string& bytes, const char* rows,
         const char* notes = "") {
  QTest::newRow(name) << QByteArray(options) << QByteArray::fromStdString(bytes) << QByteArray(rows)
                      << QByteArray(notes);
}

constexpr const char* kTrees = "{'id':1,'name':'Elm'}{'id':2,'name':'Oak'}";

void addLayouts() {
  add("clean", "", "id,name\n1,Elm\n2,Oak\n", kTrees);
  add("sep", "sep: ':'", "id:name\n1:Elm\n2:Oak\n", kTrees, "delimiter=:");
  add("sep line", "", "sep=;\r\nid;name\r\n1;Elm\r\n2;Oak\r\n", kTrees, "delimiter=; skiprows=1");
  add("blank lines above", "", "\n\nid,name\n1,Elm\n2,Oak\n", kTrees, "skiprows=2");
  add("title", "", "Our trees\n\nid,name\n1,Elm\n2,Oak\n", kTrees, "skiprows=2 title-lines at f:3:1");
  add("group over texts", "", "Trees,,\na,b,c\nx,y,z\n", "{'a':'x','b':'y','c':'z'}",
      "skiprows=1 title-lines at f:2:1");
  add("groups over numbers", "", "Tree,,Size,\na,b,c,d\nx,y,1,2\n", "{'a':'x','b':'y','c':1,'d':2}",
      "skiprows=1 title-lines at f:2:1");
  add("skiprows over a quote", "skiprows: 1", "\"Trees\rid,name\r1,Elm\r2,Oak\r", kTrees, "skiprows=1");
  add("skiprows list", "skiprows: [0, 2]", "x\nid,name\nno.,word\n1,Elm\n2,Oak\n", kTrees);
  add("skiprows list among rows", "skiprows: [2]", "id,name\n1,Elm\n2,Oak\n", "bad-option at f:2:1");
  add("skiprows past the end", "skiprows: 9", "id,name\n1,Elm\n", "empty-file at f:1:1");
  add("skipfooter", "skipfooter: 3", "id,name\r\n1,Elm\r\n2,Oak\r\n\r\n\"a,b,c\r\nend", kTrees,
      "skipfooter=3");
  add("skipfooter past the start", "skipfooter: 9", "id,name\n1,Elm\n", "", "skipfooter=9");
  add("fence", "", "```csv\nid,name\n1,Elm\n2,Oak\n```\n", kTrees, "skiprows=1 skipfooter=1");
  add("spaces", "", "id, name\n1, Elm\n2,  \"Oak\"\n", kTrees, "skipinitialspace=true");
  add("spaces kept", "skipinitialspace: false", "a, b\n1, x\n", "{'a':1,'b':' x'}");
  add("spaces dropped", "skipinitialspace: true", "id,name\n 1, Elm\n2,Oak\n", kTrees,
      "skipinitialspace=true");

  add("comment", "comment: '#'", "#a \"b\nid,name\n#1,2\n1,Apt #4\n2,\"x\n#y\"\n#",
      "{'id':1,'name':'Apt #4'}{'id':2,'name':'x\\n#y'}", "skiprows=1 comment=#");
  add("long comment mark", "comment: //", "id,name\n1,Elm\n//3,x\n2,Oak\n", kTrees, "comment=//");
  add("comments above", "", "# trees\n#\nid,name\n1,Elm\n2,Oak\n", kTrees, "skiprows=2");
  add("comment above a row with a hash", "", "# by me\ntag,n\na,1\n#b\n#c,2\n",
      "{'tag':'a','n':1}{'tag':'#b','n':null}{'tag':'#c','n':2}", "skiprows=1");
  add("comments padded by a spreadsheet", "", "# trees,\n# ,\nid,name\n1,Elm\n2,Oak\n", kTrees, "skiprows=2");
  add("hash header over ending commas", "", "#id,name\nA,Elm,\nB,Oak,\n",
      "{'#id':'A','name':'Elm'}{'#id':'B','name':'Oak'}");
  add("hash alone in the header", "", "#,,\nA,x,y\n", "{'#':'A','column_2':'x','column_3':'y'}");
  add("cells after a hash above", "", "#a,b,c\nid,name\n1,Elm\n2,Oak\n", kTrees,
      "skiprows=1 title-lines at f:2:1");
  add("comments among rows", "", "id,name\n1,Elm\n# old, wide\n2,Oak\n", kTrees,
      "comment=# comment-lines at f:3:1");
  add("rows that start with a hash", "", "a,b\n#1,x\n#2,\n", "{'a':'#1','b':'x'}{'a':'#2','b':null}");
  add("late row that starts with a hash", "", "id,name\n# trees\n" + std::string(300'000, '\n') + "#3,Ash\n",
      "unclear-comment at f:300003:1");
}

void addPreambles() {
  add("preamble", "", "Account,123\nFrom,2024-01-01\n\nid,name\n1,Elm\n2,Oak\n", kTrees,
      "skiprows=3 title-lines at f:4:1");
  add("preambles over a wider table", "",
      "Bank;Ours\n\nOwner;Ann\nFrom;1.1.2024\n\na;b;c\n2.1.2024;x;-0,50\n",
      "{'a':'2.1.2024','b':'x','c':-0.50}", "delimiter=; skiprows=5 decimal=, title-lines at f:6:1");
  add("preamble or a table", "", "a,b\nx,y\n\nc,d\nz,1\n",
      "{'a':'x','b':'y'}{'a':'c','b':'d'}{'a':'z','b':'1'}", "unclear-header at f:4:1");
  add("repeated header", "", "a,b\nx,y\na,b\n", "{'a':'x','b':'y'}{'a':'a','b':'b'}",
      "repeated-header at f:3:1");
  add("late repeated header", "", "a,b\n1,y\n" + std::string(300'000, '\n') + "a,b\n",
      "{'a':'1','b':'y'}{'a':'a','b':'b'}", "repeated-header at f:300003:1");
  add("date for a name", "", "x,1/5/2024\ny,1/15/2024\n", "{'x':'y','1/5/2024':'1/15/2024'}",
      "unclear-header at f:1:1");
  add("Ctrl-Z", "", "id,name\r\n1,Elm\r\n2,Oak\r\n\x1a", kTrees, "skipfooter=1");
  add("Ctrl-Z in a cell", "", "a,b\n1,x\n2,y\x1a", "{'a':1,'b':'x'}{'a':2,'b':'y\\u001a'}",
      "footer-lines at f:3:1");
}

void addQuotes() {
  const char* stray = "a\tb\n1\t\"x\n2\t5\"\n";
  add("stray quotes", "", stray, "{'a':1,'b':'x\\n2\\t5'}", "delimiter=\t unclear-quotes at f:2:1");
  add("late stray quotes", "", "a,b,c\n1,x,y\n" + std::string(300'000, '\n') + "2,\"x,y\n3,x,5\"\n",
      "{'a':1,'b':'x','c':'y'}{'a':2,'b':'x,y\\n3,x,5','c':null}", "unclear-quotes at f:300003:1");
  add("quoting 0", "quoting: 0", stray, "{'a':1,'b':'x\\n2\\t5'}", "delimiter=\t");
  add("quoting 3", "quoting: 3", stray, "{'a':1,'b':'\\'x'}{'a':2,'b':'5\\''}", "delimiter=\t quoting=none");
  add("quoting none", "quoting: none", "\"a\",b\n\"Big\" x,\"\n\"\",\"1\"\n",
      "{'\\'a\\'':'\\'Big\\' x','b':'\\''}{'\\'a\\'':'\\'\\'','b':'\\'1\\''}", "quoting=none");
  add("quoting 2", "quoting: 2", "a\n", "bad-option at pipeline:1:72");
}

void addNames() {
  const char* unnamed = "{'column_1':1,'column_2':'Elm'}{'column_1':2,'column_2':'Oak'}";
  add("header null", "header: null", "1,Elm\n2,Oak\n", unnamed, "header=false");
  add("header false", "header: false", "1,Elm,\n2,Oak,\n", unnamed, "header=false");
  add("header 1", "header: 1", "a\n", "bad-option at pipeline:1:71");
  add("names", "names: [id, name]", "1,Elm\n2,Oak\n", kTrees, "header=false");
  add("names over a header", "names: [id], header: 0", "no,name\n1,Elm\n2,Oak\n", kTrees);
  add("names by number", "names: {2: name}", "1,Elm\n", "{'column_1':1,'name':'Elm'}", "header=false");
  add("more names than cells", "names: [a, b]", "1\n", "{'a':1,'b':null}", "header=false");
  add("names and no rows", "names: [a, b]", "", "", "header=false");
  add("names repeated", "names: [a, a]", "1,2\n", "bad-option at pipeline:1:70");
  add("repeats", "", "v,v_1,v.1,v\n1,2,3,4\n", "{'v':1,'v_1':2,'v.1':3,'v_2':4}");
  add("header like a row", "", "1,Elm\n2,Oak\n", "{'1':2,'Elm':'Oak'}", "unclear-header at f:1:1");
  add("years for names", "", "land,2020\nPeru,5\n", "{'land':'Peru','2020':5}");
  add("units", "", "tree,height\n,m\nElm,1\nOak,2\n",
      "{'tree':null,'height':'m'}{'tree':'Elm','height':'1'}{'tree':'Oak','height':'2'}",
      "unclear-header at f:2:1");
}

void addFooters() {
  const char* sales = "{'firm':'Elm','n':1}{'firm':'Oak','n':2}";
  add("total", "", "firm,n\nElm,1\nOak,2\nTotal,3\n\n", sales, "skipfooter=2 footer-lines at f:4:1");
  add("total kept", "skipfooter: 0", "firm,n\nElm,1\nOak,2\nTotal,3\n",
      "{'firm':'Elm','n':1}{'firm':'Oak','n':2}{'firm':'Total','n':3}");
  add("firm called Total", "", "firm,n\nElm,1\nOak,2\nTotal,7\n",
      "{'firm':'Elm','n':1}{'firm':'Oak','n':2}{'firm':'Total','n':7}", "footer-lines at f:4:1");
  add("notes", "", "firm,n\nElm,1\nOak,2\n\nSource: our books\nAll in tons\n", sales,
      "skipfooter=2 footer-lines at f:5:1");
  add("last cell of several lines", "", "a,b\n1,x\n2,\"y\n\nz z\"\n",
      "{'a':1,'b':'x'}{'a':2,'b':'y\\n\\nz z'}");
}

void addNumbers() {
  const char* prices = "{'n':'a','p':1234.50}{'n':'b','p':-0.25}{'n':'c','p':7}";
  add("decimal commas", "", "n;p\na;1234,50\nb;-0,25\nc;7\n", prices, "delimiter=; decimal=,");
  add("grouped by points", "", "n;p\na;1.234,50\nb;-0,25\nc;7\n", prices,
      "delimiter=; decimal=, thousands=.");
  add("grouped by commas", "", "n,p\na,\"1,234.50\"\nb,-0.25\nc,7\n", prices, "thousands=,");
  add("grouped by spaces", "", "n;p\na;1\u202F234,50\nb;-0,25\nc;7\n", prices,
      "delimiter=; decimal=, thousands=\u202F");
  add("decimal commas in quotes", "decimal: ','", "n,p\na,\"1234,50\"\nb,\"-0,25\"\nc,7\n", prices,
      "decimal=,");
  add("millions", "", "a\n1.234.567\n12.345\n", "{'a':1234567}{'a':12345}", "decimal=, thousands=.");
  add("one amount", "", "a,b\n\"1,200.50\",x\n", "{'a':1200.50,'b':'x'}", "thousands=,");
  add("one column of decimal commas", "decimal: ','", "a\n1,5\n2,25\n", "{'a':1.5}{'a':2.25}",
      "delimiter=; decimal=,");
  add("comma alone", "", "a;b\n1,234;x\n", "{'a':'1,234','b':'x'}", "delimiter=; unclear-numbers at f:2:1");
  add("point alone", "", "a;b\n1.234;x\n", "{'a':1.234,'b':'x'}", "delimiter=; unclear-numbers at f:2:1");
  add("thousands said", "thousands: '.'", "a;b\n1.234;x\n", "{'a':1234,'b':'x'}",
      "delimiter=; decimal=, thousands=.");
  add("decimal said", "decimal: ','", "a;b\n1,234;x\n", "{'a':1.234,'b':'x'}", "delimiter=; decimal=,");
  add("lists beside decimals", "", "a;b\n1,2;0,5\n3,4,5;2,5\n", "{'a':'1,2','b':0.5}{'a':'3,4,5','b':2.5}",
      "delimiter=; decimal=,");
  add("pairs", "", "a,b\n\"1,2\",x\n\"7,3\",y\n", "{'a':'1,2','b':'x'}{'a':'7,3','b':'y'}");
  add("pairs beside semicolons", "", "a;b\n1,2;x\n3;y\n", "{'a':'1,2','b':'x'}{'a':'3','b':'y'}",
      "delimiter=; unclear-numbers at f:2:1");
  add("codes beside groups", "", "a|b\n100,200|1,000.5\n", "{'a':'100,200','b':1000.5}",
      "delimiter=| thousands=, unclear-numbers at f:2:1");
  add("marks that disagree", "", "a;b\n1.5;2,25\n", "{'a':1.5,'b':'2,25'}",
      "delimiter=; unclear-numbers at f:2:5");
  add("late point among commas", "", "a;b\n0,5;x\n" + std::string(300'000, '\n') + "1.5;y\n",
      "{'a':'0,5','b':'x'}{'a':'1.5','b':'y'}", "delimiter=; decimal=, unclear-numbers at f:300003:1");
  add("dates", "", "a;b\n01.02.2024;0,5\n", "{'a':'01.02.2024','b':0.5}", "delimiter=; decimal=,");
  add("brackets", "", "a\n1.50\n(2.50)\n", "{'a':'1.50'}{'a':'(2.50)'}", "signed-amounts at f:3:1");
  add("currency", "", "a,b\nx,$1.50\n", "{'a':'x','b':'$1.50'}", "signed-amounts at f:2:3");
}

void addUnclearNumbers() {
  const char* places = "lat;w\n52.520;1,5\n48.137;2,25\n";
  const char* kept = "{'lat':'52.520','w':1.5}{'lat':'48.137','w':2.25}";
  add("points beside decimal commas", "", places, kept, "delimiter=; decimal=, unclear-numbers at f:2:1");
  add("only the decimal said", "decimal: ','", places, kept,
      "delimiter=; decimal=, unclear-numbers at f:2:1");
  add("both marks said", "decimal: ',', thousands: .", places, "{'lat':52520,'w':1.5}{'lat':48137,'w':2.25}",
      "delimiter=; decimal=, thousands=.");
  add("points beside groups", "", "a;b\n100.200;1.000,5\n", "{'a':'100.200','b':1000.5}",
      "delimiter=; decimal=, thousands=. unclear-numbers at f:2:1");
  add("comma beside decimal commas", "", "a;b\n1,234;0,5\n", "{'a':'1,234','b':0.5}",
      "delimiter=; decimal=, unclear-numbers at f:2:1");
  add("addresses", "", "a\n10.100.200.100\n192.168.100.200\n0\n",
      "{'a':'10.100.200.100'}{'a':'192.168.100.200'}{'a':'0'}", "unclear-numbers at f:2:1");
  add("phone numbers", "", "a\n1 800 555 123\n47 123 456\n", "{'a':'1 800 555 123'}{'a':'47 123 456'}",
      "unclear-numbers at f:2:1");
  add("list", "", "a\n\"7,101,205\"\n", "{'a':'7,101,205'}", "unclear-numbers at f:2:2");
  add("lists of any length", "", "a\n\"12,345\"\n\"7,101,205\"\n", "{'a':'12,345'}{'a':'7,101,205'}",
      "unclear-numbers at f:2:2");
  add("groups that are no lists", "", "a\n\"12,345\"\n\"7,001,205\"\n", "{'a':12345}{'a':7001205}",
      "thousands=,");
  const std::string pairs = "a,b\n\"10,20\",1\n\"30,40\",2\n\"15,25\",";
  const char* cents = "{'a':10.20,'b':1}{'a':30.40,'b':2}{'a':15.25,'b':3.05}";
  add("pairs like cents", "", pairs + "3\n", "{'a':'10,20','b':1}{'a':'30,40','b':2}{'a':'15,25','b':3}",
      "unclear-numbers at f:2:2");
  add("cents beside decimal commas", "", pairs + "\"3,05\"\n", cents, "decimal=,");
  add("cents beside semicolons", "", "a;b\n10,20;1\n30,40;2\n15,25;3,05\n", cents, "delimiter=; decimal=,");

  const std::string gap(300'000, '\n');
  add("late point", "", "a;b\n1;x\n" + gap + "1.234;y\n", "{'a':1,'b':'x'}{'a':1.234,'b':'y'}",
      "delimiter=; unclear-numbers at f:300003:1");
  add("late fraction", "", "a;b\n1;x\n" + gap + "1.25;y\n", "{'a':1,'b':'x'}{'a':1.25,'b':'y'}",
      "delimiter=;");
}

void addTypes() {
  add("all text", "dtype: str", "a,b\n7,NA\n", "{'a':'7','b':'NA'}");
  add("declared text", "columns: {x: {type: string, from: a}}", "a,b\n7,1\nNA,2\n", "{'x':'7'}{'x':'NA'}");
  add("declared integer", "dtype: {a: Int64}", "a,b\n1,x\n+007,x\n 8.0,x\nNA,x\n",
      "{'a':1,'b':'x'}{'a':7,'b':'x'}{'a':8,'b':'x'}{'a':null,'b':'x'}");
  add("declared number", "dtype: float64", "a\n1.50\n1e3\n9007199254740993\n",
      "{'a':1.50}{'a':1000.0}{'a':9007199254740992.0}");
  add("bare exponents", "", "a,b,c\n1e3,1e3,0E8\n1.5,2,1.5\nNA,3,2\n",
      "{'a':1000.0,'b':'1e3','c':'0E8'}{'a':1.5,'b':'2','c':'1.5'}{'a':null,'b':'3','c':'2'}");
  add("bare exponent among decimal commas", "", "a;b\n12,05;x\n-1E2;y\n",
      "{'a':12.05,'b':'x'}{'a':-100.0,'b':'y'}", "delimiter=; decimal=,");
  add("bare exponent out of range", "", "a\n1.5\n1e999\n", "{'a':'1.5'}{'a':'1e999'}");
  add("declared boolean", "dtype: bool", "a\nTRUE\n0\n", "{'a':true}{'a':false}");
  add("no integer", "dtype: {b: integer}", "a,b\n\"x\ny\",1\n\nz,2.5\n", "wrong-type at f:5:3");
  add("no number", "columns: {b: number}", "a;b\nx;1\ny;inf\n", "wrong-type at f:3:3");
  add("unknown type", "dtype: {a: complex}", "a\n1\n", "bad-option at pipeline:1:74");
  add("unknown column", "dtype: {b: str}", "a\n1\n", "unknown-field at pipeline:1:71");
  add("null words", "na_values: ['-', -1]", "a,b\n-,\"-\"\n-1,\"x,\"\"\"\n2,NA\n",
      "{'a':null,'b':null}{'a':null,'b':'x,\\''}{'a':2,'b':'NA'}");
  add("null words of one column", "na_values: {a: [0]}", "a,b\n0,0\n1,1\n", "{'a':null,'b':0}{'a':1,'b':1}");
  add("no usual null words", "keep_default_na: false", "a,b\nNA,\n1,1\n",
      "{'a':'NA','b':null}{'a':'1','b':1}");
}

}  // namespace

class CsvReadingTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void reads_data() {
    for (const char* column : {"options", "bytes", "rows", "notes"}) QTest::addColumn<QByteArray>(column);
    addLayouts();
    addPreambles();
    addQuotes();
    addUnclearNumbers();
    addNames();
    addFooters();
    addNumbers();
    addTypes();
  }

  void reads() {
    QFETCH(QByteArray, options);
    QFETCH(QByteArray, bytes);
    QFETCH(QByteArray, rows);
    QFETCH(QByteArray, notes);
    Workspace workspace;
    workspace.write("f", bytes.toStdString());
    Request request = reading(workspace, configWith(options));
    for (const std::size_t chunkBytes : {1, 3, 7, 16, 0}) {
      request.chunkBytes = bytes.size() > 1000 ? 1000 * chunkBytes : chunkBytes;
      QCOMPARE(compact(workspace.rows(request)), rows);
    }
    const Analysis analysis = workspace.engine.check(request).value();
    if (hasErrors(analysis.diagnostics)) return;

    QByteArrayList found;
    yaml::Node config = yaml::parse(configWith(options)).value();
    for (const Finding& finding : analysis.steps[0].findings) {
      if (finding.isUsual) continue;
      const yaml::Node value = findingAsYaml(finding);
      found << QByteArray::fromStdString(finding.option + '=' + value.text);
      config.set(finding.option, value);
    }
    for (const Diagnostic& warning : analysis.diagnostics)
      found << QByteArray::fromStdString(describeError(warning, *request.document));
    QCOMPARE(found.join(' '), notes);

    // With the findings and the types written down, and every guess turned off, the rows are the same.
    for (const Finding& finding : analysis.steps[0].findings)
      config.set(finding.option, findingAsYaml(finding));
    if (config.find("columns") == nullptr)
      for (yaml::Node& columns = config.set("columns", yaml::Node::ofMap({}));
           const Field& field : analysis.steps[0].schema.value())
        columns.set(field.name, fieldTypeAsYaml(field));
    const yaml::Node step =
        yaml::Node::ofMap({{"type", yaml::Node::ofText("ReadFromCsv")}, {"config", config}});
    const Request pinned = workspace.request(yaml::write(
        yaml::Node::ofMap({{"pipeline", yaml::Node::ofMap({{"transforms", yaml::Node::ofList({step})}})}})));
    QCOMPARE(compact(workspace.rows(pinned)), rows);
  }
};

QTEST_APPLESS_MAIN(CsvReadingTest)
#include "csv_reading_test.moc"
