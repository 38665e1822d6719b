from tests.support.site import *
def test_smoke(owner, teammate, admin, collection):
    c = make_capture(collection, screenshot=png(1000,2000), title="hi")
    for u in (owner, teammate):
        r = api_as(u).post("/api/v1/segmentations", {"capture": str(c.pk), "granularity": 0, "blocks":[b.to_json() for b in BLOCKS]})
        assert r.status_code == 201, r.content
    settle()
    s=r.json()["id"]
    for url in ["/","/pages/","/collections/","/collections/news/",f"/captures/{c.pk}/",f"/captures/{c.pk}/?show={s}&compare=fusion",f"/captures/{c.pk}/thumbnail",f"/captures/{c.pk}/viewer/content/?block=1","/leaderboard/","/leaderboard/?collection=news","/people/owner/","/account/","/manage/","/manage/people/","/manage/labels/","/manage/labels/nav/","/manage/new-label/","/manage/new-collection/","/manage/collections/news/","/accounts/email/","/api/v1/docs","/api/v1/schema","/api/v1/me","/api/v1/labels","/api/v1/collections","/api/v1/pages",f"/api/v1/pages/{c.page_id}/scores",f"/api/v1/captures/{c.pk}",f"/api/v1/captures/{c.pk}/best",f"/api/v1/captures/{c.pk}/segmentations",f"/api/v1/segmentations/{s}","/api/v1/leaderboard"]:
        r = pages_as(admin).get(url)
        assert r.status_code == 200, url
        if url.startswith("/api/v1/") : print(url, r.content[:420])
def test_server(server):
    a,=server.add_users("a")
    r=a.post("segmentations",json={"page":{"url":"http://a.example","width":1000,"height":2000},"granularity":0,"blocks":[b.to_json() for b in BLOCKS]})
    print(a.settled_best(r.json()["capture"]), server.output())
