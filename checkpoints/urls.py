from checkpoints.views import files, overview, paper
from rally.web.guards import organizer_page

urlpatterns = [
    organizer_page("checkpoints/", overview.checkpoints),
    organizer_page("checkpoints/<int:number>/close/", overview.close_checkpoint),
    organizer_page("checkpoints/<int:number>/paper/", paper.paper_grid),
    organizer_page("checkpoints/<int:number>/paper/line/", paper.paper_line),
    organizer_page("checkpoints/phones/<int:pk>/close/", overview.close_phone),
    organizer_page("checkpoints/upload/", files.upload_sheet),
    organizer_page("checkpoints/hand-over/", files.handover),
]
