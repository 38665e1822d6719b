from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from accounts.permissions import Action, requires
from campaigns.dashboard import charts, people, progress
from campaigns.enrolment import ENROL
from campaigns.paid.arrival import links_to_paste
from campaigns.paid.completion import study_code
from campaigns.reliability.crowd_refresh import is_behind
from campaigns.review_decisions import reported_tasks, stalled_tasks
from campaigns.views.tabs import render_tab
from campaigns.visibility import campaign_or_404
from jobs.service import latest_job
from segmentations.charts import histogram


@requires(Action.RUN_CAMPAIGN)
def dashboard(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = campaign_or_404(request.user, campaign_id)
    so_far, work = progress.progress_of(campaign), people.work_done(campaign)
    median_seconds, counts = progress.times_per_page(campaign)
    participants = [each for each in work if each.participant]
    return render_tab(
        request,
        campaign,
        "dashboard",
        job=latest_job(ENROL, campaign.pk),
        progress=so_far,
        bar=charts.stage_bar(so_far),
        reported=reported_tasks(campaign).count(),
        stalled=stalled_tasks(campaign).count(),
        people_per_page=progress.people_per_closed_page(campaign),
        median_seconds=median_seconds,
        columns=list(zip(progress.MINUTE_STEPS, histogram(counts), strict=True)),
        dots=charts.time_line(progress.agreement_over_time(campaign)),
        matrix=charts.confusion_matrix(people.pooled_confusions(work)),
        people=work,
        participants=participants,
        places_taken=sum(not each.is_removed for each in participants),
        paid_links=links_to_paste(request, campaign) if campaign.paid_pages else None,
        study_code=study_code(campaign),
        is_learning=is_behind(campaign.collection_id),
    )


@requires(Action.RUN_CAMPAIGN)
def work_csv(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = campaign_or_404(request.user, campaign_id)
    name = f"{slugify(campaign.name) or 'campaign'}-work.csv"
    return HttpResponse(
        people.work_table(campaign).to_csv(),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
