from django.db import migrations

_COUNT_AGAIN = """
    INSERT INTO segmentations_standing (user_id, collection_id, points, segmentations)
    SELECT author_id, collection_id, SUM(support), COUNT(*) FROM (
        SELECT work.author_id, page.collection_id, MAX(work.support) AS support
        FROM segmentations_segmentation work
        JOIN repository_capture capture ON capture.id = work.capture_id
        JOIN repository_page page ON page.id = capture.page_id
        WHERE work.support IS NOT NULL
        GROUP BY work.author_id, page.collection_id, page.id
    ) best_of_each_page
    WHERE author_id IS NOT NULL
    GROUP BY author_id, collection_id
    ON CONFLICT (user_id, collection_id) DO UPDATE SET points = excluded.points, segmentations = excluded.segmentations
"""


class Migration(migrations.Migration):
    dependencies = [("segmentations", "0003_replaced_by")]

    operations = [migrations.RunSQL(_COUNT_AGAIN, migrations.RunSQL.noop)]
