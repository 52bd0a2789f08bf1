// JUnit XML, as CI servers read it: one test for each pair of a gate, or else for each case.
#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "report/display.h"
#include "report/formats/formats.h"
#include "report/views/accuracy.h"
#include "report/views/views.h"

namespace nngauge::report {
namespace {

struct Test {
  std::string name;
  std::string_view element;  // "failure", "error", "skipped"; empty for a pass.
  std::string message;
};

std::string xml_escaped(std::string_view text) {
  std::string out;
  for (const char c : printable(text)) {
    const bool markup = std::string_view("<>&\"").find(c) != std::string_view::npos;
    out += markup ? fmt::format("&#{};", int{c}) : std::string{c};
  }
  return out;
}

std::vector<Test> tests_of(const Gate& gate) {
  const std::array elements{"", gate.strict ? "failure" : "skipped", "failure"};
  std::vector<Test> tests;
  tests.reserve(gate.pairs.size());
  for (const GatePair& pair : gate.pairs) {
    tests.push_back({pair.label, elements.at(static_cast<std::size_t>(pair.verdict)), pair.reason});
  }
  return tests;
}

std::vector<Test> tests_of(const std::vector<CaseResult>& cases) {
  constexpr std::array elements{"", "failure", "error", "skipped", "skipped"};
  std::vector<Test> tests;
  for (const CaseResult& item : cases) {
    std::vector<std::string> wrong;
    for (const Line& line : failure_lines(item.accuracy.value_or(Accuracy())))
      wrong.push_back(whole_text(line));
    if (item.status == Status::unproven) {
      for (const Message& doubt : doubts_of(item.accuracy.value_or(Accuracy())))
        wrong.push_back("unproven: " + doubt.text);
    }
    tests.push_back({item.name, elements.at(static_cast<std::size_t>(item.status)),
                     item.error.value_or(join(wrong, " "))});
  }
  return tests;
}

std::string conclusion_of(const Result& result) {
  std::string text;
  for (const Line& line : conclusion_lines(result)) text += xml_escaped(line.text) + "\n";
  for (const Line& line : warning_lines(result))
    text +=
        xml_escaped("warning: " + (line.label.empty() ? "" : line.label + ": ") + line.text) + "\n";
  return text;
}

std::string suite_of(const Result& result) {
  std::vector<Test> tests;
  if (const auto* const gate = std::get_if<Gate>(&result.findings)) {
    tests = tests_of(*gate);
  } else if (const Run* const run = run_of(result)) {
    tests = tests_of(run->cases);
  }
  for (const std::string& failure : result.failures) tests.push_back({"the job", "error", failure});
  if (tests.empty()) return "";
  const auto count = [&](std::string_view element) {
    return std::count_if(tests.begin(), tests.end(),
                         [&](const Test& test) { return test.element == element; });
  };
  const std::string suite =
      xml_escaped("nngauge." + result.command + (result.on ? "." + *result.on : ""));
  std::string out = fmt::format(
      "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n",
      suite, tests.size(), count("failure"), count("error"), count("skipped"));
  // Scripts take each child of a suite for a test, so the conclusion stands in the first test.
  std::string printed = conclusion_of(result);
  for (const Test& test : tests) {
    std::string body;
    if (test.element.empty()) {
      printed.insert(0, xml_escaped(test.message) + (printed.empty() ? "" : "\n"));
    } else {
      // Jenkins shows the attribute, and GitLab the element's text.
      body = fmt::format("<{0} message=\"{1}\">{1}</{0}>", test.element, xml_escaped(test.message));
    }
    if (test.element.empty() || !printed.empty())
      body += "<system-out>" + std::exchange(printed, "") + "</system-out>";
    out += fmt::format("    <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n", suite,
                       xml_escaped(test.name), body);
  }
  return out + "  </testsuite>\n";
}

}  // namespace

std::string junit_report(const Result& result) {
  std::string suites = suite_of(result);
  for (const Result& inner : inner_results(result)) suites += suite_of(inner);
  if (suites.empty())
    fail("JUnit XML is made of cases, and this Result has none. Choose another format.");
  return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n" + suites + "</testsuites>\n";
}

}  // namespace nngauge::report
