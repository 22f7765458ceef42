"""What the benchmark asks for, and the call that each message should lead to."""

NOW = "2027-07-20T10:00"
USER = "amy"
# The first only warms the server up.
REQUESTS = {
    "Annual leave on August 2": {"leave_type": "annual", "start": "2027-08-02"},
    "8月3日請特休一天": {"leave_type": "annual", "start": "2027-08-03"},
    "Book me annual leave on August 4": {"leave_type": "annual", "start": "2027-08-04"},
    "明天上午我要請病假": {"leave_type": "sick", "start": "2027-07-21", "part": "morning"},
    "Sick leave tomorrow afternoon": {"leave_type": "sick", "start": "2027-07-21", "part": "afternoon"},
    "下星期三想請事假": {"leave_type": "personal", "start": "2027-07-28"},
    "I need personal leave on July 29": {"leave_type": "personal", "start": "2027-07-29"},
    "8/9到8/11幫我請特休": {"leave_type": "annual", "start": "2027-08-09", "end": "2027-08-11"},
    "Vacation from August 16 to August 18": {"leave_type": "annual", "start": "2027-08-16", "end": "2027-08-18"},
}
