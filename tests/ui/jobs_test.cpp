// Six jobs on published files, from the first drop to the output. DuckDB and SQLite agree on each figure.
#include <QAbstractButton>
#include <QJsonDocument>
#include <QJsonObject>
#include <QMessageBox>
#include <QTabBar>
#include <QTableView>
#include <QTimer>
#include <map>

#include "tests/ui/jobs_driver.hpp"
#include "ui/results/rows_model.hpp"

namespace tenon::ui {

class JobsTest : public QObject {
  Q_OBJECT

  static QString money(double amount) { return QString::number(amount, 'f', 2); }
  static QString money(const QString& cell) { return money(cell.toDouble()); }

  /// Wires the one source into both inputs of a Join, with `origin` as the key.
  static void joinWeatherToItself(JobsDriver& editor) {
    editor.dropPublic({"nycflights13/weather.csv"});
    editor.addFromPalette("Join");
    QCOMPARE(editor.status("Joined"), "Choose two or more steps to join.");
    QCOMPARE(editor.said("results.notice"), editor.status("Joined"));
    editor.drag(editor.outputOf("weather"), editor.centreOf("Joined"));
    editor.push("inspector.openEditor");
    QCOMPARE(editor.equalities(), QStringList({"A.time_hour = B.time_hour", "A.origin = B.origin"}));
    editor.push("inspector.equalities.0.remove");
  }

 private Q_SLOTS:
  void initTestCase() {
    if (!QFileInfo::exists(JobsDriver::kPublicData)) QSKIP("../shared/data is not there");
  }

  void revenueByCategory() {
    JobsDriver editor;
    editor.dropPublic({"northwind/orders.csv", "northwind/order_details.csv", "northwind/products.csv",
                       "northwind/categories.csv", "northwind/customers.csv"});
    editor.join({"orders", "order_details", "products", "categories", "customers"});
    editor.push("inspector.type.inner");
    QCOMPARE(editor.suggestionsInUse(),
             QStringList({"A.customerID = E.customerID", "A.orderID = B.orderID", "B.productID = C.productID",
                          "C.categoryID = D.categoryID"}));
    QCOMPARE(editor.said("inspector.type.inner"), "Inner join, 2,155 rows");
    QCOMPARE(editor.said("inspector.stage.0"), "1. orders inner join order_details");
    QCOMPARE(editor.said("inspector.stage.0.cardinality"), "1:n");
    editor.push("inspector.stage.3.added.unmatched");
    QCOMPARE(editor.gridColumn("customerID"), QStringList({"FISSA", "PARIS"}));

    editor.showTab("Fields");
    QCOMPARE(editor.fieldNote("B.unitPrice"), "");
    QCOMPARE(editor.fieldNote("C.unitPrice"), "name was taken");
    editor.keepFields({"A.orderID", "A.freight", "B.unitPrice", "B.quantity", "B.discount", "D.categoryName",
                       "E.companyName"});
    editor.push("inspector.back");
    editor.addField("revenue", "unitPrice * quantity * (1 - discount)");
    QCOMPARE(editor.gridHeader(), QStringList({"orderID", "freight", "unitPrice", "quantity", "discount",
                                               "categoryName", "companyName", "revenue"}));
    editor.addTotals({"categoryName"}, {"revenue", "companyName"});
    editor.sortGridDown("revenue_sum");
    const QStringList categories = editor.gridColumn("categoryName");
    QCOMPARE(categories.size(), 8);
    QCOMPARE(categories.front(), "Beverages");
    QCOMPARE(categories.back(), "Grains/Cereals");
    QCOMPARE(money(editor.sumOf("revenue_sum")), "1265793.04");
    QCOMPARE(money(editor.cell("Beverages", "revenue_sum")), "267868.18");
    QCOMPARE(editor.cell("Beverages", "companyName_count"), "404");
    QCOMPARE(money(editor.cell("Grains/Cereals", "revenue_sum")), "95744.59");
    QCOMPARE(editor.cell("Grains/Cereals", "companyName_count"), "196");
    const QStringList lines = editor.exportWith("WriteToCsv", "revenue.csv");
    QCOMPARE(lines.size(), 1 + 8);
    QCOMPARE(money(lines.filter("Beverages,").value(0).section(',', 1, 1)), "267868.18");
    QCOMPARE(editor.problems(), "");

    editor.select({"Totals"});
    editor.pick("inspector.combine.add", "freight");
    QCOMPARE(money(editor.sumOf("freight_sum")), "207306.10");
    QCOMPARE(editor.node("Totals").face().badge, "warning");
    QCOMPARE(
        editor.problems(),
        "'freight_sum' counts values more than once, since 'Joined' repeats rows of 'orders'. It totals "
        "207,306.10 here, and 64,942.69 in 'orders'. To count each value once, combine it before the Join.");
  }

  void gdpPerPerson() {
    JobsDriver editor;
    editor.dropPublic({"worldbank/population.csv", "worldbank/gdp.csv"});
    editor.join({"population", "gdp"});
    editor.push("inspector.type.inner");
    QCOMPARE(editor.equalities(), QStringList({"A.Country Code = B.Country Code", "A.Year = B.Year"}));
    editor.push("inspector.equalities.1.remove");
    QCOMPARE(editor.said("inspector.stage.0.many"), "Many to many: 907,735 rows");
    QCOMPARE(editor.find<QAbstractButton>("inspector.stage.0.many.key").text(), "Add Year to the key");
    const auto& tabs = editor.find<QTabBar>("inspector.tabs");
    QCOMPARE(tabs.tabText(3), "Changed: +893,756 −0");
    editor.click("inspector.stage.0.many.key");
    QCOMPARE(tabs.tabText(3), "What changed");
    editor.settle();
    QCOMPARE(tabs.tabText(3), "Changed: +0 −893,756");
    QCOMPARE(editor.said("inspector.stage.0.cardinality"), "1:1");
    QCOMPARE(editor.said("inspector.stage.0.joined"), "population: 13,979 matched, 3,216 unmatched, dropped");
    QCOMPARE(editor.said("inspector.type.inner"), "Inner join, 13,979 rows");
    QCOMPARE(editor.said("inspector.type.left"), "Left join, 17,195 rows");
    editor.showTab("Fields");
    editor.renameField("A.Value", "population");
    editor.renameField("B.Value", "gdp");
    editor.push("inspector.back");
    editor.addField("per_person", "gdp / population");
    QVERIFY(editor.isInView("per_person"));
    editor.filterGrid("`Country Code` == 'DEU' and Year == 2020");
    QCOMPARE(editor.gridColumn("population"), QStringList{"83160871"});
    QCOMPARE(money(editor.cell("Germany", "per_person")), "46749.48");

    editor.dropPublic({"country-codes/country-codes.csv"});
    editor.select({"country-codes"});
    editor.drag(editor.outputOf("country-codes"), editor.centreOf("Joined"));
    editor.push("inspector.openEditor");
    QCOMPARE(editor.equalities().value(2), "A.Country Code = C.ISO3166-1-Alpha-3");
    QCOMPARE(editor.status("Joined"), "11,113 rows");
    editor.push("inspector.back");
    editor.select({"Mapped"});
    QVERIFY(editor.isInView("per_person") && !editor.isInView("Country Name"));
    editor.addFilter("Year == 2020");
    QVERIFY(editor.isInView("Country Name"));
    QCOMPARE(editor.status("Filtered"), "207 rows");
    editor.addTotals({}, {"population"});
    QCOMPARE(editor.exportWith("WriteToCsv", "people.csv"), QStringList({"population_sum", "7724398131"}));
  }

  void aKeyThatOnlyLooksLikeNull() {
    JobsDriver editor;
    editor.dropPublic({"ourairports/regions.csv", "ourairports/countries.csv"});
    editor.filterGrid("Namibia");
    const QAbstractItemModel& grid = *editor.find<QTableView>("results.rows").model();
    const auto stateOf = [&](const QString& column) {
      const QModelIndex index = grid.index(0, static_cast<int>(editor.gridHeader().indexOf(column)));
      return static_cast<CellState>(index.data(RowsModel::kStateRole).toInt());
    };
    QCOMPARE(editor.gridColumn("code"), QStringList{"NA"});
    QVERIFY(stateOf("code") != CellState::Null);
    editor.filterGrid("keywords is None");
    QCOMPARE(stateOf("keywords"), CellState::Null);

    editor.join({"regions", "countries"});
    editor.push("inspector.type.inner");
    QCOMPARE(editor.equalities(), QStringList{"A.iso_country = B.code"});
    QCOMPARE(editor.status("Joined"), "3,987 rows");
    editor.showTab("Fields");
    editor.renameField("A.name", "region");
    editor.renameField("B.name", "country");
    editor.push("inspector.back");
    editor.addTotals({"countries_continent"}, {"region"});
    QCOMPARE(editor.cell("NA", "region_count"), "440");
    QCOMPARE(editor.sumOf("region_count"), 3987);
    QCOMPARE(editor.problems(), "");
  }

  void routesWithoutAnAirport() {
    JobsDriver editor;
    editor.dropPublic({"vega/flights-airport.csv", "nycflights13/airports.csv"});
    editor.join({"flights-airport", "airports"});
    editor.link(0, "origin", 1, "faa");
    editor.push("inspector.type.inner");
    QCOMPARE(editor.said("inspector.type.inner"), "Inner join, 5,322 rows");
    QCOMPARE(editor.said("inspector.type.left"), "Left join, 5,366 rows");
    QCOMPARE(editor.said("inspector.type.right"), "Right join, 6,482 rows");
    QCOMPARE(editor.said("inspector.type.outer"), "Outer join, 6,526 rows");
    for (const auto& [part, rows] : {std::pair("joined.matched", "5,322 rows"),
                                     {"added.unmatched", "1,160 rows"},
                                     {"joined.unmatched", "44 rows"}}) {
      const QString button = QString("inspector.stage.0.") + part;
      QCOMPARE(editor.said(button).section(", ", -1), rows);
      editor.push(button);
      QVERIFY2(editor.said("results.caption").contains(rows), qPrintable(editor.said("results.caption")));
    }
    QCOMPARE(editor.sumOf("count"), 27'358);

    editor.push("inspector.type.left");
    editor.push("inspector.back");
    editor.addFilter("faa is None");
    QCOMPARE(editor.status("Filtered"), "44 rows");
    editor.addTotals({"origin"}, {"count"});
    QStringList lines = editor.exportWith("WriteToCsv", "missing.csv");
    QCOMPARE(lines.takeFirst(), "origin,count_sum");
    lines.sort();
    QCOMPARE(lines, QStringList({"BQN,1519", "PSE,755", "SJU,21676", "STT,2972", "STX,436"}));
  }

  void routesWithBothAirports() {
    JobsDriver editor;
    editor.dropPublic({"vega/flights-airport.csv", "vega/airports.csv"});
    editor.join({"flights-airport", "airports"});
    editor.push("inspector.type.inner");
    editor.link(0, "origin", 1, "iata");
    editor.push("inspector.back");
    editor.select({"airports"});
    editor.drag(editor.outputOf("airports"), editor.centreOf("Joined"));
    QCOMPARE(editor.status("Joined"), "Choose the columns that link airports_2.");
    QCOMPARE(editor.said("inspector.suggestions.0"), "A.destination = C.iata");
    editor.push("inspector.openEditor");
    editor.link(0, "destination", 2, "iata");
    editor.showTab("Fields");
    editor.renameField("B.name", "from_name");
    editor.renameField("C.name", "to_name");
    QCOMPARE(editor.status("Joined"), "5,366 rows");
    editor.filterGrid("origin == 'SJU' and destination == 'JFK'");
    QCOMPARE(editor.gridColumn("from_name"), QStringList{"Luis Munoz Marin International"});
    QCOMPARE(editor.gridColumn("to_name"), QStringList{"John F Kennedy Intl"});
    editor.push("inspector.back");
    editor.addTotals({}, {"count"});
    QCOMPARE(editor.gridColumn("count_sum"), QStringList{"7009728"});
  }

  void bestSellingArtists() {
    JobsDriver editor;
    editor.dropPublic({"chinook/InvoiceLine.jsonl", "chinook/Invoice.jsonl", "chinook/Customer.jsonl",
                       "chinook/Track.jsonl", "chinook/Album.jsonl", "chinook/Artist.jsonl"});
    editor.join({"InvoiceLine", "Invoice", "Customer", "Track", "Album", "Artist"});
    editor.push("inspector.type.inner");
    QCOMPARE(editor.suggestionsInUse(),
             QStringList({"A.InvoiceId = B.InvoiceId", "A.TrackId = D.TrackId", "B.CustomerId = C.CustomerId",
                          "D.AlbumId = E.AlbumId", "E.ArtistId = F.ArtistId"}));
    const auto lastLink = editor.equalities().indexOf("E.ArtistId = F.ArtistId");
    editor.push(QString("inspector.equalities.%1.remove").arg(lastLink));
    QCOMPARE(editor.said("inspector.input.5.status"), "Not linked: drag a column");
    editor.push("inspector.suggestions.0.use");
    QCOMPARE(editor.status("Joined"), "2,240 rows");
    editor.showTab("Fields");
    QCOMPARE(editor.fieldNote("D.UnitPrice"), "name was taken");
    QCOMPARE(editor.fieldNote("F.Name"), "name was taken");
    editor.keepFields({"A.UnitPrice", "A.Quantity", "C.Country", "D.Name", "F.Name"});
    editor.renameField("D.Name", "track");
    editor.renameField("F.Name", "artist");
    editor.push("inspector.back");
    editor.addField("sales", "UnitPrice * Quantity");
    editor.addTotals({"Country"}, {"sales"});
    editor.sortGridDown("sales_sum");
    QCOMPARE(editor.gridColumn("Country").value(0), "USA");
    QCOMPARE(money(editor.cell("USA", "sales_sum")), "523.06");
    editor.pick("inspector.group_by.0", "artist");
    QCOMPARE(money(editor.sumOf("sales_sum")), "2328.60");
    const QStringList lines = editor.exportWith("WriteToJson", "artists.jsonl");
    QCOMPARE(lines.size(), 165);
    std::multimap<double, QString, std::greater<>> ranking;
    for (const QString& line : lines) {
      const QJsonObject row = QJsonDocument::fromJson(line.toUtf8()).object();
      ranking.emplace(row["sales_sum"].toDouble(), row["artist"].toString());
    }
    QStringList ranked;
    for (const auto& [sales, artist] : ranking) ranked.append(artist + ' ' + money(sales));
    QCOMPARE(ranked.first(3), QStringList({"Iron Maiden 138.60", "U2 105.93", "Metallica 90.09"}));

    editor.join({"Track", "InvoiceLine"});
    QCOMPARE(editor.equalities(), QStringList{"A.TrackId = B.TrackId"});
    QCOMPARE(editor.said("inspector.type.left"), "Left join, 3,759 rows");
    editor.push("inspector.back");
    editor.addFilter("InvoiceLineId is None");
    QCOMPARE(editor.exportWith("WriteToJson", "unsold.jsonl").size(), 1519);
    QCOMPARE(editor.problems(), "");

    editor.whenAskedForFile("sales.yaml");
    editor.press(Qt::Key_S, Qt::ControlModifier);
    const auto outputs = [&] { return editor.read("artists.jsonl") + editor.read("unsold.jsonl"); };
    const QByteArray fromWindow = outputs();
    QVERIFY(QFile::remove(editor.path("artists.jsonl")) && QFile::remove(editor.path("unsold.jsonl")));
    const auto exit = editor.runCommandLine({"run", editor.path("sales.yaml")});
    QVERIFY2(exit.code == 0, qPrintable(exit.errors));
    QCOMPARE(outputs(), fromWindow);
  }

  void aSelfJoinIsPredictedAndNarrowed() {
    JobsDriver editor;
    joinWeatherToItself(editor);
    QCOMPARE(editor.said("inspector.stage.0.many"), "Many to many: 227,331,081 rows");
    QCOMPARE(
        editor.said("inspector.stage.0.heaviest"),
        "Heaviest keys\n\"JFK\"  8,706 × 8,706 = 75,794,436 rows\n\"LGA\"  8,706 × 8,706 = 75,794,436 rows\n"
        "\"EWR\"  8,703 × 8,703 = 75,742,209 rows");
    QCOMPARE(editor.find<QTableView>("results.rows").model()->index(0, 0).data().toString(), "EWR");
    for (const char* column : {"year", "day", "hour", "month"}) editor.link(0, column, 1, column);
    QCOMPARE(editor.said("inspector.type.inner"), "Inner join, 26,121 rows");
    editor.link(0, "time_hour", 1, "time_hour");
    for (int column = 0; column < 4; ++column) editor.push("inspector.equalities.1.remove");
    QCOMPARE(editor.equalities(), QStringList({"A.origin = B.origin", "A.time_hour = B.time_hour"}));
    QCOMPARE(editor.said("inspector.type.inner"), "Inner join, 26,115 rows");
    editor.push("inspector.equalities.0.remove");
    editor.push("inspector.type.inner");
    QCOMPARE(editor.status("Joined"), "78,307 rows");
    editor.showTab("Fields");
    editor.renameField("A.temp", "jfk");
    editor.renameField("B.temp", "lga");
    editor.push("inspector.back");

    for (const QString airport : {"JFK", "LGA"}) {
      editor.select({"Joined"});
      for (int wire = 0; wire < (airport == "JFK" ? 1 : 2); ++wire) editor.press(Qt::Key_W);
      editor.press(Qt::Key_K, Qt::ControlModifier);
      editor.type("Filter");
      editor.press(Qt::Key_Return);
      editor.type("origin == '" + airport + "'");
    }
    QCOMPARE(editor.status("Joined"), "8,703 rows");
    editor.select({"Joined"});
    editor.addFilter("jfk > lga");
    QCOMPARE(editor.status(editor.window.document().currentStep()), "2,292 rows");
  }

  void aHugeRunAsksFirstAndCanBeCancelled() {
    JobsDriver editor;
    joinWeatherToItself(editor);
    // One short column: the run would take seconds, but only half a gigabyte even if Cancel did nothing.
    editor.keepFields({"A.month"});
    editor.push("inspector.back");
    editor.addFromPalette("WriteToCsv");
    QString question;
    QTimer::singleShot(0, &editor.window,
                       [&] { question = editor.find<QMessageBox>("question").text().section('\n', 0, 0); });
    editor.whenAskedPress(QMessageBox::Cancel);
    editor.push("runButton");
    QCOMPARE(question, "Joined gives 227,331,081 rows.");
    QCOMPARE(editor.window.runner().record().state, RunRecord::State::NotRun);

    editor.whenAskedPress(QMessageBox::Yes);
    editor.click("runButton");
    QCOMPARE(editor.find<QAbstractButton>("runButton").text(), "Cancel");
    editor.push("runButton");
    QCOMPARE(editor.said("results.headline"), "Cancelled. No output was changed.");
    QVERIFY(!QFile::exists(editor.path("output.csv")));
  }
};

const bool kJobsTestAdded = addTopic<JobsTest>();

}  // namespace tenon::ui

#include "jobs_test.moc"
