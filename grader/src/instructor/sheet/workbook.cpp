// Reads .xlsx. It is a zip of XML files, so libarchive and pugixml do the work: neither Debian 12
// nor Ubuntu 22.04 has a C or C++ library that reads it.
#include <absl/time/civil_time.h>
#include <fmt/format.h>

#include <cmath>
#include <pugixml.hpp>

#include "instructor/sheet/sheet_file.hpp"
#include "intake/archive.hpp"
#include "support/errors.hpp"
#include "support/pattern.hpp"

namespace fenkit {
namespace {

constexpr size_t kMaxWorkbookXmlBytes = size_t{64} << 20;

// Some programs put a prefix before each name.
struct PrefixRemover : pugi::xml_tree_walker {
  bool for_each(pugi::xml_node& node) override {
    const std::string name = node.name();
    node.set_name(name.substr(name.find(':') + 1).c_str());
    return true;
  }
};

// Plain, or in runs of several fonts.
std::string textOfRuns(pugi::xml_node text) {
  std::string whole = text.child("t").child_value();
  for (const pugi::xml_node run : text.children("r")) {
    whole += run.child("t").child_value();
  }
  return replaceAll(whole, "_x000D_", "");
}

// "AB12" is column 27.
size_t columnOfCell(std::string_view reference) {
  size_t column = 0;
  for (const char letter : reference.substr(0, 3)) {
    column = letter >= 'A' ? column * 26 + static_cast<size_t>(letter - 'A' + 1) : column;
  }
  return std::max<size_t>(column, 1) - 1;
}

class Workbook {
 public:
  Workbook(std::string_view bytes, const std::string& fileName) : fileName_(fileName) {
    unpack(bytes);
    const pugi::xml_document strings = xml("xl/sharedStrings.xml");
    for (const pugi::xml_node text : strings.document_element().children("si")) {
      sharedTexts_.push_back(textOfRuns(text));
    }
    readStyles();
  }

  Strings worksheets() {
    Files targets;
    const pugi::xml_document relations = xml("xl/_rels/workbook.xml.rels");
    for (const pugi::xml_node relation : relations.document_element()) {
      const std::string target = relation.attribute("Target").value();
      targets[relation.attribute("Id").value()] =
          target.starts_with('/') ? target.substr(1) : "xl/" + target;
    }
    Strings sheets;
    const pugi::xml_document book = xml("xl/workbook.xml");
    for (const pugi::xml_node sheet : book.document_element().child("sheets")) {
      const pugi::xml_attribute id = sheet.find_attribute(
          [](pugi::xml_attribute each) { return std::string_view(each.name()).ends_with(":id"); });
      if (std::string_view(sheet.attribute("state").as_string("visible")) == "visible") {
        sheets.push_back(csvOf(xml(targets[id.value()])));
      }
    }
    if (sheets.empty()) {
      fail("it is a zip, but no .xlsx workbook");
    }
    return sheets;
  }

 private:
  enum class Shown { Number, Date, Percentage };

  [[noreturn]] void fail(const std::string& reason) const {
    throw UsageError(
        fmt::format("{} cannot be read: {}. Save the workbook as CSV.", fileName_, reason));
  }

  void unpack(std::string_view bytes) {
    size_t room = kMaxWorkbookXmlBytes;
    try {
      ArchiveReader reader(bytes);
      while (const std::optional<ArchiveEntry> entry = reader.next()) {
        if (entry->path.ends_with(".xml") || entry->path.ends_with(".rels")) {
          std::optional<std::string> part = reader.read(room);
          if (!part) {
            fail(fmt::format("it unpacks to more than {} MB", kMaxWorkbookXmlBytes >> 20U));
          }
          room -= part->size();
          parts_[entry->path] = std::move(*part);
        }
      }
    } catch (const ArchiveError& error) {
      fail(error.what());
    }
  }

  // Empty if there is no such part. Each is given only once.
  pugi::xml_document xml(const std::string& name) {
    pugi::xml_document document;
    const std::string part = std::exchange(parts_[name], "");
    if (!part.empty() &&
        !document.load_buffer(part.data(), part.size(),
                              pugi::parse_default | pugi::parse_ws_pcdata_single)) {
      fail("its part " + name + " is damaged");
    }
    PrefixRemover remover;
    document.traverse(remover);
    return document;
  }

  void readStyles() {
    static const Pattern literal(R"("[^"]*"|\[[^\]]*\]|\\.)");
    // The built-in formats that are no plain numbers.
    std::map<int, std::string> codes = {{9, "%"}, {10, "%"}};
    for (const int date : {14, 15, 16, 17, 18, 19, 20, 21, 22, 45, 46, 47}) {
      codes[date] = "d";
    }
    const pugi::xml_document styles = xml("xl/styles.xml");
    for (const pugi::xml_node format : styles.document_element().child("numFmts")) {
      codes[format.attribute("numFmtId").as_int()] =
          lowerCase(literal.replace(format.attribute("formatCode").value(), ""));
    }
    for (const pugi::xml_node style : styles.document_element().child("cellXfs")) {
      const std::string& code = codes[style.attribute("numFmtId").as_int()];
      styles_.push_back(contains(code, "%")                               ? Shown::Percentage
                        : code.find_first_of("dmyh") != std::string::npos ? Shown::Date
                                                                          : Shown::Number);
    }
  }

  static std::string dateOf(double days) {
    const absl::CivilSecond dayZero(1899, 12, 30);
    const int64_t seconds = std::llround(std::clamp(days, 0.0, 1e6) * 86400);
    return replaceAll(absl::FormatCivilTime(dayZero + seconds), "T", " ");
  }

  std::string textOf(pugi::xml_node cell) const {
    const std::string_view type = cell.attribute("t").as_string("n");
    const pugi::xml_text value = cell.child("v").text();
    if (type == "inlineStr") {
      return textOfRuns(cell.child("is"));
    }
    if (value.empty()) {
      if (!cell.child("f").empty() && type != "str") {
        fail(fmt::format("the formula in {} has no result yet", cell.attribute("r").value()));
      }
      return "";
    }
    if (type == "s") {
      return value.as_uint() < sharedTexts_.size() ? sharedTexts_[value.as_uint()] : "";
    }
    if (type != "n") {
      return type != "b" ? value.get() : value.as_bool() ? "TRUE" : "FALSE";
    }
    const size_t style = cell.attribute("s").as_uint();
    const Shown shown = style < styles_.size() ? styles_[style] : Shown::Number;
    // A spreadsheet shows 15 digits, and stores more: 2.2999999999999998.
    return shown == Shown::Date         ? dateOf(value.as_double())
           : shown == Shown::Percentage ? fmt::format("{:.15g}%", value.as_double() * 100)
                                        : fmt::format("{:.15g}", value.as_double());
  }

  std::string csvOf(const pugi::xml_document& worksheet) {
    std::string csv;
    size_t rowsDone = 0;
    size_t width = 0;
    for (const pugi::xml_node row : worksheet.document_element().child("sheetData")) {
      Strings cells;
      size_t column = 0;
      for (const pugi::xml_node cell : row.children("c")) {
        column = cell.attribute("r").empty() ? column : columnOfCell(cell.attribute("r").value());
        if (const std::string text = textOf(cell); !text.empty()) {
          cells.resize(std::max({cells.size(), column + 1, width}));
          cells[column] = csvCell(text);
          spend(text.size());
        }
        column++;
      }
      const size_t number = std::max<size_t>(row.attribute("r").as_uint(), rowsDone + 1);
      if (!cells.empty()) {
        spend(number - rowsDone + cells.size());
        width = cells.size();
        csv.append(number - rowsDone - 1, '\n').append(join(cells, ",")).append("\n");
        rowsDone = number;
      }
    }
    return csv;
  }

  // A small workbook can name one long text, or a far cell, a million times.
  void spend(size_t bytes) {
    if ((csvBytes_ += bytes) > kMaxSheetBytes) {
      fail(fmt::format("its cells come to more than {} MB", kMaxSheetBytes >> 20U));
    }
  }

  std::string fileName_;
  Files parts_;
  Strings sharedTexts_;
  std::vector<Shown> styles_;
  size_t csvBytes_ = 0;
};

}  // namespace

Strings worksheetsAsCsv(std::string_view bytes, const std::string& fileName) {
  return Workbook(bytes, fileName).worksheets();
}

}  // namespace fenkit
