#include <cstdio>

#include "base/text.h"
#include "front/cli/output.h"
#include "front/cli/progress.h"
#include "front/serve/serve.h"
#include "measure/worker.h"
#include "os/job_files.h"
#include "os/terminal.h"
#include "report/display.h"
#include "service/service.h"

namespace nngauge::cli {
namespace {

Result carry_out(const Call& call) {
  ProgressBar bar;
  Control control{
      .cancelled = os::interrupted,
      .progress = [&](double done, const std::string& doing) { bar.show(done, doing); }};
  control.announce = [&](const std::string& message) {
    bar.wipe();
    complain(message);
  };
  if (call.output.verbose) {
    control.log = [&](const std::string& model, const std::string& text) {
      bar.wipe();
      complain(fmt::format("{}: the runtime printed:\n{}", model, trim(text)));
    };
  }
  return handle(call.request, control);
}

ExitStatus answer(const Call& call) {
  prepare_reports(call);
  const Result result = carry_out(call);
  const bool delivered = deliver(result, call);
  if (os::interrupted()) return ExitStatus::interrupted;
  if (!delivered) return ExitStatus::wrong_call;
  return shows_saved_results(call) ? ExitStatus::well : result.exit_status;
}

ExitStatus run(int argc, char** argv) {
  using enum ExitStatus;
  try {
    auto parsed = parse_arguments(argc, argv);
    if (const ExitStatus* const status = std::get_if<ExitStatus>(&parsed)) return *status;
    os::fill_closed_streams();
    os::catch_interrupts();
    os::survive_cut_files();
    if (const Call* const call = std::get_if<Call>(&parsed)) return answer(*call);
    if (const auto* const init = std::get_if<InitSettings>(&parsed)) {
      const std::string told = init_project(*init, {.cancelled = os::interrupted});
      for (const std::string_view line : split(trim(told), '\n'))
        std::puts(report::printable(line).c_str());
      return well;
    }
    serve(std::get<ServeSettings>(parsed));
    return well;
  } catch (const Cancelled& error) {
    complain(error.what());
    return interrupted;
  } catch (const ModelFailure& error) {
    complain(error.what());
    return failed;
  } catch (const UserError& error) {
    complain(error.what());
    return wrong_call;
  } catch (const std::filesystem::filesystem_error& error) {
    complain(
        fmt::format("{}: {}. Check the path.", error.path1().string(), error.code().message()));
    return wrong_call;
  } catch (const std::bad_alloc&) {
    complain("out of memory. Try a smaller --shape, or fewer models at once.");
  } catch (const std::exception& error) {
    complain(fmt::format("internal error: {}. Please report it.", error.what()));
  }
  return failed;
}

}  // namespace
}  // namespace nngauge::cli

// NOLINTNEXTLINE(bugprone-exception-escape): only a failure to print the last message can.
int main(int argc, char** argv) {
  if (argc == 2 && std::string_view(argv[1]) == nngauge::worker_argument) nngauge::run_worker();
  return static_cast<int>(nngauge::cli::run(argc, argv));
}
