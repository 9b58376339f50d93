#include "base/text.h"
#include "cli/browser/embedded_page.h"
#include "cli/browser/launch.h"
#include "cli/browser/log_files.h"
#include "cli/browser/markup.h"
#include "cli/browser/server.h"
#include "cli/commands/commands.h"
#include "cli/sharing/viewer_link.h"
#include "cli/system/machine.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

Resources resources_for(PageHalves page, std::span<const GivenFile> files) {
  Resources resources;
  std::string html = with_network_allowed(page.top);
  for (const GivenFile& file : files) {
    const std::string address = concat("files/", resources.size());
    resources[address] = {"application/octet-stream", file.source, file.bytes};
    html += file_reference(file.name, address);
  }
  html += concat(viewer_note(viewer_address()), page.bottom);
  resources[""] = {"text/html; charset=utf-8", std::make_shared<MemorySource>(html), html.size()};
  return resources;
}

std::string tunnel_command(uint16_t port) {
  const std::string host = host_name();
  const std::string user = user_name();
  return printable(concat("ssh -N -L ", port, ":127.0.0.1:", port, ' ', user,
                          user.empty() ? "" : "@", host.empty() ? "HOST" : host));
}

Result<Exit> run_open(const Arguments& arguments) {
  const Result<std::optional<uint64_t>> port = arguments.number("--port", UINT16_MAX);
  if (!port) return port.error();
  const Result<std::string_view> page = embedded_page();
  if (!page) return page.error();
  const Result<Server> server = Server::listen(static_cast<uint16_t>(port->value_or(0)));
  if (!server) return server.error();
  const Result<std::vector<GivenFile>> files = log_files(arguments.operands);
  if (!files) return files.error();

  const std::string root = secret_path();
  const std::string address = concat("http://127.0.0.1:", server->port(), root);
  const Status said = write_out(
      concat("The log is at this address, on this machine only, until you press Ctrl-C:\n\n  ",
             styled(Style::kBold, address),
             "\n\nFrom another machine, run this there and open the same address:\n\n  ",
             tunnel_command(server->port()),
             "\n\nIf that port is taken there, change the first number, and the address to "
             "match.\n"));
  if (!said) return said.error();
  if (!arguments.has("--no-browser")) show_in_browser(address);
  return server->serve(root, resources_for(cut_page(*page), *files));
}

}  // namespace

Command open_command() {
  return {"open",
          "PATH...",
          "Show a log in the browser, served to this machine alone",
          "tlview open trace/\n"
          "tlview open trace/ --port 8123 --no-browser   (for an SSH tunnel)",
          {{"--port", "N", "Listen on this port; by default, any that is free"},
           {"--no-browser", "", "Only print the address"}},
          run_open};
}

}  // namespace tlview::cli
