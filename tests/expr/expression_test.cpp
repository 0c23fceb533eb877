#include "core/expr/expression.hpp"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QStandardPaths>
#include <QTest>
#include <algorithm>

#include "core/expr/plain_python.hpp"
#include "tests/expr/outcomes.hpp"

using namespace tenon;
using namespace tenon::test;

class ExpressionTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void givesPythonsResults();
  void pythonConfirmsThoseResults();
  void agreesWithPythonOnRandomExpressions_data();
  void agreesWithPythonOnRandomExpressions();
  void readsFields();
  void shortCircuitsByRow();
  void settlesTypesThatDependOnTheRow();
  void compilesAnythingOnAnEmptyField();
  void namesTheFirstError();
  void listsEveryError();
  void wrapsAFunction();
  void spellsExceptionsAsPython();
  void readsNestedFields();
  void givesDatesAsText();
  void compilesLambdas();
  void writesPlainPython();
  void offersAFormThatPassesNullThrough();
  void testsTruth();
  void describesItself();
  void keepsItsTextsAlive();
  void refusesAtTheToken();
  void offersFixes();
  void limitsDepthAndSize();
};

namespace {

using Examples = std::vector<std::pair<std::string, std::string>>;

std::string joined(const Spellings& cells) {
  std::string text;
  for (const std::string& cell : cells) text += (text.empty() ? "" : " ") + cell;
  return text;
}

std::string repeated(const std::string& part, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += part;
  return text;
}

Field listOf(std::string name, Type type, Detail item = {}) {
  return {std::move(name),
          Type::Nested,
          {.form = Detail::Form::List, .parts = {{"item", type, std::move(item)}}}};
}

// As the rows of oracle.py.
Detail orderShape() {
  const Detail line{.form = Detail::Form::Row, .parts = {{"sku", Type::Text}, {"price", Type::Double}}};
  return {.form = Detail::Form::Row,
          .parts = {{"id", Type::Int},
                    {"paid", Type::Bool},
                    {"tags", Type::TextList},
                    {"best", Type::Nested, line},
                    listOf("lines", Type::Nested, line),
                    listOf("ints", Type::Int),
                    listOf("floats", Type::Double),
                    listOf("texts", Type::Text)}};
}

Table shop() {
  return Table()
      .add("qty", Type::Int, {"2", "None", "0"})
      .add("price", Type::Double, {"1.5", "2.0", "None"})
      .add("name", Type::Text, {"'a,b'", "''", "None"})
      .add("unit `net` price", Type::Int, {"1", "2", "3"})
      .add("größe", Type::Int, {"-1", "Failed", "9007199254740993"})
      .add("tags", Type::TextList, {R"(["x","\"\n"])", "[]", "None"})
      .add("address", Type::Nested, {R"({"a":1})", "{}", "None"})
      .add("blank", Type::Null, {"None", "None", "None"})
      .add("order", Type::Nested,
           {R"({"\u0069d":7,"lines":[{"price":2,"sku":"\u00e9"},null],"floats":[1,2.50]})", "{}", "None"},
           orderShape())
      .add("datetime", Type::Text, {"'2024-02-29 10:30'", "'2024-02-29T10:30:00.5Z'", "None"});
}

void expectOutcomes(const Examples& examples, const Table& table = shop()) {
  for (const auto& [text, expected] : examples)
    QCOMPARE(joined({text, "=>", joined(outcomes(text, table))}), joined({text, "=>", expected}));
}

Examples pythonResults() {
  QFile file(TENON_SOURCE_DIR "/tests/expr/python_results.txt");
  Examples examples;
  if (!file.open(QIODevice::ReadOnly)) return examples;
  for (const QString& line : QString::fromUtf8(file.readAll()).split('\n', Qt::SkipEmptyParts))
    examples.emplace_back(line.section(" => ", 0, 0).toStdString(), line.section(" => ", 1).toStdString());
  return examples;
}

bool hasPython() { return !QStandardPaths::findExecutable("python3").isEmpty(); }

QJsonObject askPython(const QStringList& arguments, const QByteArray& input = {}) {
  QProcess python;
  python.setProcessChannelMode(QProcess::ForwardedErrorChannel);
  python.setWorkingDirectory(TENON_SOURCE_DIR);
  python.start("python3", QStringList{"-B", "-m", "tests.expr.oracle"} + arguments);
  python.write(input);
  python.closeWriteChannel();
  python.waitForFinished(-1);
  return QJsonDocument::fromJson(python.readAllStandardOutput()).object();
}

Spellings spellings(const QJsonValue& array) {
  Spellings cells;
  for (const auto& cell : array.toArray()) cells.push_back(cell.toString().toStdString());
  return cells;
}

Table tableOf(const QJsonArray& columns) {
  Table table;
  for (const auto& each : columns) {
    const QJsonObject column = each.toObject();
    for (const Type type : {Type::Bool, Type::Int, Type::Double, Type::Text, Type::TextList, Type::Nested})
      if (typeName(type) == column["type"].toString().toStdString())
        table.add(column["name"].toString().toStdString(), type, spellings(column["cells"]),
                  type == Type::Nested ? orderShape() : Detail());
  }
  return table;
}

RowError firstError(const std::string& text) {
  const Table table = shop();
  return Expression::compile(text, table.schema)
      .value()
      .evaluate(table.batch)
      .firstError.value_or(RowError{});
}

Diagnostic refusal(const std::string& text) {
  return Expression::compile(text, shop().schema).error_or(Diagnostic{});
}

}  // namespace

void ExpressionTest::givesPythonsResults() {
  QVERIFY(!pythonResults().empty());
  expectOutcomes(pythonResults(), Table());
}

void ExpressionTest::pythonConfirmsThoseResults() {
  if (!hasPython()) QSKIP("python3 is not on PATH.");
  const Examples examples = pythonResults();
  QByteArrayList texts;
  for (const auto& example : examples) texts.append(QByteArray::fromStdString(example.first));
  const QJsonArray cases = askPython({}, texts.join('\n'))["cases"].toArray();
  QCOMPARE(cases.size(), texts.size());
  for (qsizetype i = 0; i < cases.size(); ++i)
    QCOMPARE(joined(spellings(cases[i]["outcomes"])), examples[i].second);
}

void ExpressionTest::agreesWithPythonOnRandomExpressions_data() {
  QTest::addColumn<int>("seed");
  const int seeds = std::max(qEnvironmentVariableIntValue("TENON_EXPRESSION_SEEDS"), 2);
  for (int seed = 1; seed <= seeds; ++seed) QTest::addRow("seed %d", seed) << seed;
}

void ExpressionTest::agreesWithPythonOnRandomExpressions() {
  constexpr int kCount = 1000;
  if (!hasPython()) QSKIP("python3 is not on PATH.");
  QFETCH(int, seed);
  const QJsonObject answer = askPython({QString::number(seed), QString::number(kCount)});
  const Table table = tableOf(answer["columns"].toArray());
  const QJsonArray cases = answer["cases"].toArray();
  QCOMPARE(cases.size(), kCount);
  for (const auto& each : cases) {
    const std::string text = each.toObject()["text"].toString().toStdString();
    const Spellings expected = spellings(each.toObject()["outcomes"]);
    const Spellings actual = outcomes(text, table);
    if (actual == expected) continue;
    const auto [ours, pythons] = std::ranges::mismatch(actual, expected);
    const auto row = static_cast<std::size_t>(ours - actual.begin());
    std::string report = joined({text, "gives", *ours, "instead of", *pythons, "where"});
    for (std::size_t field = 0; field < table.schema.size(); ++field)
      if (text.contains(table.schema[field].name))
        report += joined({"", " " + table.schema[field].name, "is",
                          spellCells(*table.batch.columns[field].values())[row]});
    QTest::qFail(report.c_str(), __FILE__, __LINE__);
  }
}

void ExpressionTest::readsFields() {
  expectOutcomes({{"qty * price", "3.0 TypeError TypeError"},
                  {"`unit ``net`` price` + 1", "2 3 4"},
                  {"größe is None", "False Failed False"},
                  {"7", "7 7 7"},
                  {"tags", R"(["x","\"\n"] [] None)"},
                  {"tags[1]", "'\"\n' IndexError TypeError"},
                  {"tags[::-1] if tags else None", R"(["\"\n","x"] None None)"},
                  {"name.split(',')", R"(["a","b"] [""] AttributeError)"},
                  {"address or None", R"({"a":1} None None)"},
                  {"address is None", "False False True"}});
  expectOutcomes({{"list[0]", "TypeError TypeError"}}, Table().add("list", Type::TextList, {"[1]", "["}));
  QCOMPARE(fieldReference("größe"), "größe");
  QCOMPARE(fieldReference("class"), "`class`");
  QCOMPARE(fieldReference("2nd"), "`2nd`");
  QCOMPARE(fieldReference("unit `net` price"), "`unit ``net`` price`");
}

void ExpressionTest::shortCircuitsByRow() {
  expectOutcomes({{"qty and 6 // qty", "3 None 0"},
                  {"6 // qty if qty else -1", "3 -1 -1"},
                  {"qty is None or qty > 1", "True True False"},
                  {"1 / 0 if qty == 0 else 1.0", "1.0 1.0 ZeroDivisionError"},
                  {"0 if qty is None else größe", "-1 0 9007199254740993"}});
}

void ExpressionTest::settlesTypesThatDependOnTheRow() {
  expectOutcomes({{"price or 0", "1.5 2.0 0.0"},
                  {"qty == 2 or 5", "1 5 5"},
                  {"price or größe", "1.5 2.0 OverflowError"},
                  {"2 ** (`unit ``net`` price` - 2)", "negative-exponent 1 2"},
                  {"(-8) ** 0.5", "complex-result complex-result complex-result"},
                  {"name or 0", "expression-type"},
                  {"str((price or 0) * 2)", "unsupported-expression"},
                  {"f'{price or 0:>5}'", "unsupported-expression"},
                  {"f'{price or 0:.1f}'", "'1.5' '2.0' '0.0'"},
                  {"str((price or 0) / 2)", "'0.75' '1.0' '0.0'"},
                  {"str(float(price or 0))", "'1.5' '2.0' '0.0'"}});
}

void ExpressionTest::compilesAnythingOnAnEmptyField() {
  const Table table = shop();
  for (const char* text :
       {"blank + 1", "blank - 'a'", "-blank", "blank < blank", "blank[1:]", "len(blank) * 2", "'a' in blank",
        "max(blank, 1)", "round(blank, 2) + 1", "(blank + 1).strip()", "blank ** -1", "address + blank",
        "min(address, blank)", "address < blank < 1"}) {
    expectOutcomes({{text, "TypeError TypeError TypeError"}});
    const Evaluation none = Expression::compile(text, table.schema)->evaluate(slice(table.batch, 0, 0));
    QVERIFY(none.values->size == 0 && !none.firstError);
  }
  expectOutcomes({{"blank.split(',')[0].upper()", "AttributeError AttributeError AttributeError"},
                  {"blank.a.b", "AttributeError AttributeError AttributeError"},
                  {"re.search('(a)', blank).group(1)", "TypeError TypeError TypeError"},
                  {"datetime.date.fromisoformat(blank).year", "TypeError TypeError TypeError"},
                  {"blank == 1", "False False False"},
                  {"blank or 'x'", "'x' 'x' 'x'"},
                  {"str(blank)", "'None' 'None' 'None'"},
                  {"blank in [1, 2, 3, 4, None]", "True True True"},
                  {"None if blank is None else blank + 1", "None None None"}});
}

void ExpressionTest::namesTheFirstError() {
  const RowError error = firstError("1 + größe // (qty or 0)");
  QCOMPARE(error.row, 2U);
  QCOMPARE(error.code, "division-by-zero");
  QCOMPARE(error.message,
           "'größe // (qty or 0)' divides by zero: 'größe' is 9007199254740993 and 'qty or 0' is 0.");
  QCOMPARE(firstError("größe + 1").code, "");
}

void ExpressionTest::listsEveryError() {
  const Table table = shop();
  const Expression expression = Expression::compile("1 / qty", table.schema).value();
  const std::vector<RowError> errors = expression.errorsIn(table.batch, expression.evaluate(table.batch));
  QCOMPARE(errors.size(), 2U);
  QCOMPARE(errors[0].exception, R"x(TypeError("unsupported operand type(s) for /: 'int' and 'NoneType'"))x");
  QCOMPARE(errors[1].exception, "ZeroDivisionError('division by zero')");
  QCOMPARE(errors[1].row, 2U);
}

void ExpressionTest::wrapsAFunction() {
  const Table table = shop();
  const Expression tags = Expression::ofFunction("f", table.schema[5], {5}, [](const Batch& batch) {
    return Evaluation{.values = batch.columns[5].values(), .errors = {{.row = 2}}};
  });
  QVERIFY(!tags.isNative() && !tags.asField() && tags.mayBeNull() && tags.type() == Type::TextList);
  const Evaluation truths = tags.evaluateCondition(table.batch);
  QCOMPARE(joined(spellCells(*truths.values)), "True False False");
  QVERIFY(truths.firstError && tags.errorsIn(table.batch, truths).size() == 1);
}

void ExpressionTest::spellsExceptionsAsPython() {
  if (!hasPython()) QSKIP("python3 is not on PATH.");
  const QByteArrayList texts{"1 / 0",
                             "1.0 / 0",
                             "1 // 0",
                             "1.0 // 0",
                             "1 % 0",
                             "1.0 % 0",
                             "0.0 ** -1",
                             "int('it\\'s\\n')",
                             "float('é')",
                             "'a'[1]",
                             "'a'.split()[1]",
                             "None + 1",
                             "'a' + None",
                             "1.5 < None",
                             "-None",
                             "None ** 2",
                             "None in 'a'",
                             "'a' in None",
                             "None[0]",
                             "None.upper()",
                             "len(None)",
                             "int(None)",
                             "float(None)",
                             "abs(None)",
                             "round(None)",
                             "f'{None:.2f}'",
                             "'a'.index('b')",
                             "math.sqrt(-1)",
                             "math.exp(1000)",
                             "math.floor(None)",
                             "bool(re.match('a', None))",
                             "re.match('a', 'b').group()",
                             "datetime.date.fromisoformat('x')",
                             "datetime.date.fromisoformat('2023-02-29')",
                             "datetime.date.fromisoformat(None)",
                             "datetime.datetime.strptime('x', '%Y')",
                             "datetime.datetime.strptime(None, '%Y')",
                             "datetime.date(1, 1, 1) - None"};
  const QJsonObject answer = askPython({}, texts.join('\n'));
  if (answer["version"].toString() != "3.11") QSKIP("The messages are those of Python 3.11.");
  const QJsonArray cases = answer["cases"].toArray();
  QCOMPARE(cases.size(), texts.size());
  for (qsizetype i = 0; i < cases.size(); ++i)
    QCOMPARE(firstError(texts[i].toStdString()).exception, cases[i]["exception"].toString().toStdString());
}

void ExpressionTest::readsNestedFields() {
  expectOutcomes({{"order.id", "7 None AttributeError"},
                  {"order.lines[0].sku", "'é' TypeError AttributeError"},
                  {"order.lines[0].price", "2.0 TypeError AttributeError"},
                  {"order.lines[-1] is None", "True TypeError AttributeError"},
                  {"len(order.lines or []) if order else -1", "2 0 -1"},
                  {"order and order.floats and order.floats[1:]", "[2.50] None None"},
                  {"order and order.id", "7 None None"},
                  {"sorted(order.floats or [], reverse=True)", "[2.50,1] [] AttributeError"},
                  {"[name, 'x']", R"(["a,b","x"] ["","x"] [null,"x"])"}});
  const Schema schema = shop().schema;
  QVERIFY(Expression::compile("order.lines[:1]", schema)->detail() == orderShape().parts[4].detail);
  QVERIFY(Expression::compile("order if qty else None", schema)->detail() == orderShape());
}

void ExpressionTest::givesDatesAsText() {
  expectOutcomes(
      {{"datetime.datetime.fromisoformat(datetime)",
        "'2024-02-29T10:30:00' '2024-02-29T10:30:00.500000+00:00' TypeError"},
       {"datetime.date.fromisoformat(datetime[:10]) if datetime else None", "'2024-02-29' '2024-02-29' None"},
       {"datetime.split('-')[0]", "'2024' '2024' AttributeError"}});
  const Expression date = Expression::compile("datetime.date(2024, 1, 1)", {}).value();
  QVERIFY(date.givesDate() && date.detail().form == Detail::Form::Date);
  QCOMPARE(Expression::compile("datetime.date(2024, 1, 1) == '2024-01-01'", {})->warnings().size(), 1U);
}

void ExpressionTest::compilesLambdas() {
  const Table table = shop();
  const auto outcome = [&](const char* text, bool isCondition = false) {
    const auto lambda = Expression::compileLambda(text, table.schema, isCondition);
    return lambda ? joined(spellCells(*lambda->evaluate(table.batch).values)) : lambda.error().code;
  };
  QCOMPARE(outcome("lambda qty: f'{qty.qty}/{qty.order.id if qty.order else 0}'\n"),
           "'2/7' 'None/None' '0/0'");
  QCOMPARE(outcome("lambda row: row.name and row.qty", true), "True False False");
  QCOMPARE(outcome("lambda row: row.qtty"), "unknown-field");
  for (const char* text :
       {"lambda row: qty", "lambda row: row[0]", "lambda row: row._asdict()", "lambda a, b: a.qty", "str", "",
        "def f(row):\n  return row.qty", "import math\nlambda row: math.pi", "lambda row: beam.Row(a=1)"})
    QCOMPARE(outcome(text), "unsupported-expression");
}

void ExpressionTest::writesPlainPython() {
  const Schema schema = shop().schema;
  const auto rename = [](const std::string& name) { return nearestPythonName(name) + "_"; };
  const Examples examples{
      {"f'{`unit ``net`` price`:03} qty {math.floor(price)}'",
       R"(f'{unit_net_price_:03} qty {__import__("math").floor(price_)}')"},
      {"datetime.date.fromisoformat(datetime)  # day\n.year",
       "__import__('datetime').date.fromisoformat(datetime_) .year"},
      {"order.id if`qty`else round(qty, ndigits=qty)", "order_.id if qty_ else round(qty_, ndigits=qty_)"}};
  for (const auto& [text, python] : examples)
    QCOMPARE(plainPython(Expression::compile(text, schema).value(), rename), python);
  const Expression lambda =
      Expression::compileLambda("lambda r: f\"{r.qty}\" + re.sub('a', '', r.name)", schema, false).value();
  QCOMPARE(plainPython(lambda, rename), "lambda r: f\"{r.qty_}\" + __import__('re').sub('a', '', r.name_)");
  QCOMPARE(plainExpression(lambda), "f\"{qty}\" + __import__('re').sub('a', '', name)");
}

void ExpressionTest::offersAFormThatPassesNullThrough() {
  const Examples examples{
      {"(qty + 1) * price  # total", "None if qty is None or price is None else (qty + 1) * price"},
      {"1 if qty > 1 else 0", "None if qty is None else 1 if qty > 1 else 0"},
      {"len(name or None)", "None if (name or None) is None else len(name or None)"}};
  for (const auto& [text, form] : examples) {
    QCOMPARE(firstError(text).remedy, "To pass null through, write: " + form);
    QCOMPARE(firstError(form).code, "");
  }
}

void ExpressionTest::testsTruth() {
  const Table table = shop();
  const auto truths = [&](const Result<Expression>& expression) {
    return joined(spellCells(*expression.value().evaluateCondition(table.batch).values));
  };
  for (const char* text : {"qty", "name", "tags", "address"})
    QCOMPARE(truths(Expression::compile(text, table.schema)), "True False False");
  QCOMPARE(truths(Expression::compileCondition("name and qty > 1 or price", table.schema)),
           "True True False");
}

void ExpressionTest::describesItself() {
  const auto compile = [](const char* text) { return Expression::compile(text, shop().schema).value(); };
  QCOMPARE(compile("price * qty + qty").fields(), (std::vector<std::size_t>{0, 1}));
  QVERIFY(compile(" (tags) ").asField() == 5U);
  QVERIFY(!compile("+qty").asField());
  QVERIFY(compile("qty and 1").mayBeNull());
  QVERIFY(!compile("qty or 1").mayBeNull());
  QVERIFY(std::ranges::contains(expressionFunctions(), "split", &FunctionHelp::name));
  for (const FunctionHelp& help : expressionFunctions())
    QVERIFY(help.usage.contains(help.name) && !help.summary.empty());
}

void ExpressionTest::keepsItsTextsAlive() {
  const auto evaluate = [](const char* text, const Table& table) {
    return Expression::compile(text, table.schema).value().evaluate(table.batch).values;
  };
  const SharedValues kept = evaluate("name.split(',')[-1] if name else 'constant'", shop());
  evaluate("name.upper() + 'overwrites freed memory'", Table().add("name", Type::Text, {"'zzzzzz'"}));
  QCOMPARE(joined(spellCells(*kept)), "'b' 'constant' 'constant'");
}

void ExpressionTest::refusesAtTheToken() {
  // The token at fault is between « and ».
  const std::vector<std::pair<std::string, Spellings>> refusals{
      {"unknown-field", {"1 + «qtty»", "«`null`»", "größe + «é»", "order.«idd»", "f'{«qtty»}'"}},
      {"expression-syntax",
       {"«»",
        "qty «+»",
        "(«qty»",
        "qty «price»",
        "«'abc»",
        "«`abc»",
        "«007»",
        "«1__0»",
        "«2nd»",
        "«0x»",
        "'«\\x4»'",
        "'«\\ud800»'",
        "name «LIKE» 'a%'",
        "«CASE» WHEN qty",
        "«class»",
        "name[«]»",
        "«\xff»",
        "1 + «not» qty",
        "1 if «qty»",
        "«f'{qty'»",
        "re.sub(«'('», '', name)"}},
      {"expression-type",
       {"name «+» 1", "name «<» 1", "qty.«upper»()", "name«[»1.5]", "«len»(qty)", "name.«year»",
        "f'{«name»:d}'", "re.match('a', name).group(«1»)", "'a' «if» qty else 1"}},
      {"unsupported-expression",
       {"«f'{qty:{qty}}'»",
        "f'{«qty=»}'",
        "f'{«f\"{qty}\"»}'",
        "re.search(«name», name)",
        "bool(re.search(«'a(?=b)'», name))",
        "re.sub(«r'(a)\\1'», '', name)",
        "re.sub(«'|a'», '', name)",
        "re.findall(«'(a*)*'», name)",
        "re.split(«'a{1001}'», name)",
        "«re.match('a', name)»",
        "«datetime.timedelta(1)»",
        "datetime.datetime.«now»()",
        "datetime.datetime.strptime(name, «'%c'»)",
        "«[»qty, price]",
        "tags.«count»('a')",
        "«sorted»(name)",
        "qty«,» price",
        "order«[»'id']",
        "«lambda» x: 1",
        "[x «for» x in tags]",
        "«{»1: 2}",
        "qty «&» 1",
        "name.«encode»()",
        "address.«city»",
        "address«[»'a']",
        "name «*» 2",
        "name «%» qty",
        "qty «is» 1",
        "«1j»",
        "«9223372036854775808»",
        "«len»()",
        "«int»(name, 16)",
        "«max»(qty, 1, key=abs)",
        "«re»",
        "«str»(tags)",
        "«(»1, 2)",
        "max(«*»tags)"}}};
  for (const auto& [code, texts] : refusals) {
    for (const std::string& marked : texts) {
      QByteArray remarked = QByteArray::fromStdString(marked).replace("«", "").replace("»", "");
      const Diagnostic error = refusal(remarked.toStdString());
      remarked.insert(static_cast<qsizetype>(error.range.end), "»")
          .insert(static_cast<qsizetype>(error.range.begin), "«");
      QCOMPARE(joined({error.code, remarked.toStdString()}), joined({code, marked}));
      QVERIFY(!error.message.empty() && !error.remedy.empty());
    }
  }
}

void ExpressionTest::offersFixes() {
  const Examples fixes{{"qtty + 1", "qty + 1"},
                       {"`unit net price`", "`unit ``net`` price`"},
                       {"qty = 1", "qty == 1"},
                       {"qty <> 1", "qty != 1"},
                       {"qty AND price", "qty and price"},
                       {"qty&&price", "qty and price"},
                       {"qty || price", "qty or price"},
                       {"!qty", "not qty"},
                       {"NOT qty", "not qty"},
                       {"qty IN (1, 2)", "qty in (1, 2)"},
                       {"qty is null", "qty is None"},
                       {"qty == true", "qty == True"}};
  for (const auto& [text, fixed] : fixes)
    QCOMPARE(applyEdits(text, refusal(text).fix.value_or(Fix{}).edits), fixed);
}

void ExpressionTest::limitsDepthAndSize() {
  const auto shapes = [](int n) -> Spellings {
    return {repeated("(", n) + "x" + repeated(")", n),
            repeated("abs(", n) + "x" + repeated(")", n),
            repeated("+", n) + "x",
            "x" + repeated(" * x", n),
            "x" + repeated(" ** x", n),
            "x" + repeated(" or x", n),
            "+(x" + repeated(" == x", n) + ")",
            repeated("0 if not x else ", n) + "x",
            "max(x" + repeated(", x", n) + ")",
            "int('1'" + repeated(".strip()", n) + ")"};
  };
  const Table table = Table().add("x", Type::Int, {"1"});
  for (const std::string& text : shapes(495)) expectOutcomes({{text, "1"}}, table);
  for (const std::string& text : shapes(20000)) expectOutcomes({{text, "expression-too-deep"}}, table);
  expectOutcomes({{"x in [" + repeated("7, -x, ", 5000) + "1]", "True"},
                  {"'a'" + repeated(".replace('a', '" + repeated("a", 1000) + "')", 9), "text-too-long"}},
                 table);
}

QTEST_APPLESS_MAIN(ExpressionTest)
#include "expression_test.moc"
