"""The report: pages of charts and tables from the published marts, served or exported."""
