"""The uses of a segmented page: version diff, HTML5 migration, content blocking and block importance."""
