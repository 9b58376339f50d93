#pragma once

#include "api/artifacts.h"
#include "api/breaks.h"
#include "api/cache.h"
#include "api/check.h"
#include "api/comm/comm.h"
#include "api/compiles.h"
#include "api/diff/runs.h"
#include "api/diff/texts.h"
#include "api/digest.h"
#include "api/environment.h"
#include "api/export.h"
#include "api/failures.h"
#include "api/fx.h"
#include "api/gist.h"
#include "api/guards.h"
#include "api/guide.h"
#include "api/lines.h"
#include "api/link_names.h"
#include "api/ops/calls.h"
#include "api/ops/lazy_graphs.h"
#include "api/ops/metrics.h"
#include "api/pieces.h"
#include "api/privacy/follow_link.h"
#include "api/privacy/issue_text.h"
#include "api/privacy/privacy.h"
#include "api/privacy/redact.h"
#include "api/provenance.h"
#include "api/ranks.h"
#include "api/recompiles.h"
#include "api/roots.h"
#include "api/rules.h"
#include "api/runtime.h"
#include "api/search/records.h"
#include "api/search/search.h"
#include "api/shapes.h"
#include "api/source.h"
#include "api/summary.h"
#include "api/time.h"
#include "api/wording.h"

namespace tlview::api {

template <typename... Requests>
struct QueryList {};

// Every query. A field of a request or an answer may be added, and never removed or changed.
using Queries = QueryList<
    // The log as a whole
    SummaryRequest, ProblemsRequest, ContentsRequest, MarkdownRequest, FileTextRequest,
    DigestRequest, LinkNamesRequest, RootsRequest,
    // What went wrong
    BreaksRequest, CompilerStackRequest, RecompilesRequest, GuardCountsRequest, GuardsRequest,
    FailuresRequest, TimeRequest, TimelineRequest, TraceEventsRequest, CacheRequest, ShapesRequest,
    ExportRequest, RanksRequest, RuntimeRequest,
    // What was compiled
    CompilesRequest, CompileRequest, PiecesRequest, ProvenanceRequest, ProvenanceStrandsRequest,
    FxGraphRequest, SourceFilesRequest, SourceRequest, EnvironmentRequest,
    // Collectives and operators
    CommRequest, CommOutlineRequest, CommIcicleRequest, CommModuleRequest, CommOperationsRequest,
    CommLayoutRequest, CommDifferencesRequest, CommCsvRequest, OpsRequest, OpStacksRequest,
    OpFlameRequest, FoldedStacksRequest, LazyGraphsRequest, MetricsRequest,
    // The log's own contents
    ArtifactsRequest, ArtifactRequest, PayloadRequest, SearchRequest, RecordsRequest,
    RecordKindsRequest, RecordAtRequest, LinesRequest, LinesTextRequest, ExcerptRequest,
    // Comparing
    DiffRequest, CompileDiffRequest, ArtifactDiffRequest, CheckRequest, BaselineRequest,
    // Sharing
    PrivacyRequest, RedactRequest, FollowLinkRequest, IssueTextRequest, GistIdRequest,
    GistPackRequest, GistFilesRequest, GistRefusalRequest,
    // Help
    RulesRequest, ExplainRequest, OptionsRequest, SettingRequest, WordingRequest>;

// What a query takes beside its request is told by the `answer` that is declared for it.
template <typename Request>
concept NeedsLog = requires(const Request& request, const Context& log) { answer(request, log); };

template <typename Request>
concept TakesBytes = requires(const Request& request) { answer(request, std::string_view()); };

template <typename Request, typename Answer, typename... Rest>
Answer answer_of(Result<Answer> (*)(const Request&, Rest...));

// A struct, or std::string for bytes.
template <typename Request>
using AnswerTo = decltype(answer_of<Request>(answer));

}  // namespace tlview::api
