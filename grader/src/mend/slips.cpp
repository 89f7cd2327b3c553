#include "mend/slips.hpp"

#include "assignment/table.hpp"
#include "mend/rule_values.hpp"
#include "support/places.hpp"

namespace fenkit {
namespace {

Pattern findOfRule(const Table& table, const std::string& parts) {
  const std::string find = table.text("find");
  // The parts come last, so that the rule's own groups keep their numbers.
  return table.patternFrom("(?m)" + find +
                           (contains(find, "(?&") ? "(?(DEFINE)" + parts + ")" : ""));
}

SlipRule readSlipRule(const Table& table, const Slip& slip, const std::string& parts) {
  table.allowOnly({"find", "put", "in", "with", "error", "cost", "together", "everywhere", "guess",
                   "anywhere", "verify"});
  const std::string with = table.text("with", "");
  if (valueSourceNamed(with) == nullptr) {
    table.fail("`with` names nothing that gives values: " + with);
  }
  if (table.texts("put").empty()) {
    table.fail("`put` must list what takes the place of a match");
  }
  return {slip,
          static_cast<SlipRule::Scope>(
              table.choice("in", {"code", "source", "literal", "text", "pattern"})),
          findOfRule(table, parts),
          table.texts("put"),
          with,
          table.optionalPattern("error"),
          table.integer("cost", 0, kCostOfDropping),
          table.flag("together") || table.flag("everywhere"),
          table.flag("everywhere"),
          table.flag("guess"),
          table.flag("anywhere"),
          table.flag("verify")};
}

}  // namespace

Slips parseSlips(std::string_view bytes, const std::string& fileName) {
  const Table file = Table::parse(bytes, fileName);
  file.allowOnly({"format", "parts", "headers", "slip"});
  file.integer("format", 1, 1);
  const Table partsTable = file.table("parts");
  std::string parts;
  for (const std::string& name : partsTable.keys()) {
    parts += "(?<" + name + ">" + partsTable.text(name) + ")";
  }
  Slips slips;
  const Table headers = file.table("headers");
  for (const std::string& header : headers.keys()) {
    slips.namesByHeader[header] = headers.texts(header);
  }
  for (const Table& table : file.tables("slip")) {
    table.allowOnly({"name", "look", "cause", "only_text", "try"});
    const Slip slip{table.text("name"), table.text("look"), table.text("cause"),
                    table.flag("only_text")};
    slips.kinds[slip.name] = slip;
    for (const Table& rule : table.tables("try")) {
      slips.rules.push_back(readSlipRule(rule, slip, parts));
    }
  }
  return slips;
}

const Slips& usualSlips() {
  const char* const name = "grader/cpp/slips.toml";
  static const Slips slips = parseSlips(readFile(fenkitRoot() / name), name);
  return slips;
}

}  // namespace fenkit
