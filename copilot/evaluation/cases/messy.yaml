# Model-written and model-labelled, by a writer who had not seen the agent. Held out: leave it unread.
- id: "mh-bad-oysters"
  split: "messy"
  kind: "implied"
  language: "en"
  now: "2026-12-03T07:20"
  user: "amyliu"
  say: ["pretty sure it was the oysters. been throwing up since 3am, no way im making it in"]
  answers: ["accept", "accept"]
  changes: [{"employee_id": "E0008", "leave_type": "sick", "status": "submitted", "start": "2026-12-03", "hours": 8}]
- id: "mh-mum-fell"
  split: "messy"
  kind: "implied"
  language: "en"
  now: "2027-01-12T21:10"
  user: "amy"
  say: ["mum slipped in the bath and can't stand up on her own, there's nobody else so I'll be looking after her all day tmrw"]
  answers: ["accept", "accept"]
  changes: [{"employee_id": "E0006", "leave_type": "family_care", "status": "submitted", "start": "2027-01-13", "hours": 8}]
- id: "mh-registry-office"
  split: "messy"
  kind: "implied"
  language: "en"
  now: "2027-03-09T12:30"
  user: "amyliu"
  say: ["we're finally tying the knot!! ceremony is on the 19th so i'll be out that day"]
  answers: ["accept", "accept"]
  changes: [{"employee_id": "E0008", "leave_type": "marriage", "status": "submitted", "start": "2027-03-19", "hours": 8}]
- id: "mh-period-pain"
  split: "messy"
  kind: "implied"
  language: "zh"
  now: "2026-11-17T08:05"
  user: "hana"
  say: ["那個來 痛到直不起腰 今天沒辦法進去了"]
  answers: ["accept", "accept"]
  changes: [{"employee_id": "E0004", "leave_type": "menstrual", "status": "submitted", "start": "2026-11-17", "hours": 8}]
- id: "mh-grandma"
  split: "messy"
  kind: "implied"
  language: "zh"
  now: "2026-12-15T19:40"
  user: "amy"
  say: ["阿嬤前天走了，這禮拜五出殯，我整天都要在雲林"]
  answers: ["accept", "accept"]
  changes: [{"employee_id": "E0006", "leave_type": "bereavement", "status": "submitted", "start": "2026-12-18", "hours": 8}]
- id: "mh-reservist"
  split: "messy"
  kind: "implied"
  language: "zh"
  now: "2027-01-12T11:00"
  user: "kevin"
  say: ["收到教召令了…3/8到3/12要去報到受訓"]
  answers: ["accept", "accept"]
  changes: [{"employee_id": "E0003", "leave_type": "official", "status": "submitted", "start": "2027-03-08", "hours": 40}]
- id: "mh-ultrasound"
  split: "messy"
  kind: "implied"
  language: "mixed"
  now: "2026-12-09T15:20"
  user: "amy"
  say: ["懷孕20週了 tmr morning 要去婦產科照高層次 下午才進office"]
  answers: ["accept", "accept"]
  changes: [{"employee_id": "E0006", "leave_type": "prenatal", "status": "submitted", "start": "2026-12-10T09:00", "hours": 4}]
- id: "mh-thumbs"
  split: "messy"
  kind: "messy"
  language: "en"
  now: "2026-12-15T08:40"
  user: "amyliu"
  say: ["persnal leve thurs aftrnoon pls thx"]
  answers: ["accept", "accept"]
  changes: [{"employee_id": "E0008", "leave_type": "personal", "status": "submitted", "start": "2026-12-17T14:00", "hours": 4}]
- id: "mh-sisters-flight"
  split: "messy"
  kind: "messy"
  language: "en"
  now: "2027-01-12T13:15"
  user: "amy"
  say: ["ok so my sister lands on the 19th, was gonna take the 20th but theres the sprint review, and she flies home the 24th. so just the 22nd then, vacation day"]
  answers: ["accept", "accept"]
  changes: [{"employee_id": "E0006", "leave_type": "annual", "status": "submitted", "start": "2027-01-22", "hours": 8}]
- id: "mh-boiler"
  split: "messy"
  kind: "messy"
  language: "en"
  now: "2026-11-17T18:30"
  user: "mei"
  say: ["boiler guy coming tmrw, wont be in til 11. put the gap down as personal"]
  answers: ["accept", "accept"]
  changes: [{"employee_id": "E0005", "leave_type": "personal", "status": "submitted", "start": "2026-11-18T09:00", "hours": 2}]
- id: "mh-homophone"
  split: "messy"
  kind: "messy"
  language: "zh"
  now: "2026-12-03T12:10"
  user: "amy"
  say: ["幫我請下禮拜二的特修 整天ㄛ"]
  answers: ["accept", "accept"]
  changes: [{"employee_id": "E0006", "leave_type": "annual", "status": "submitted", "start": "2026-12-08", "hours": 8}]
- id: "mh-dictated"
  split: "messy"
  kind: "messy"
  language: "zh"
  now: "2027-03-09T09:30"
  user: "amyliu"
  say: ["呃那個牙醫本來約十六號後來說醫生不在改十八號所以我三月十八號下午要請病假這樣"]
  answers: ["accept", "accept"]
  changes: [{"employee_id": "E0008", "leave_type": "sick", "status": "submitted", "start": "2027-03-18T14:00", "hours": 4}]
- id: "mh-slip-out"
  split: "messy"
  kind: "messy"
  language: "zh"
  now: "2026-12-09T11:45"
  user: "hana"
  say: ["今天4點要先閃 剩ㄉ時間扣事假"]
  answers: ["accept", "accept"]
  changes: [{"employee_id": "E0004", "leave_type": "personal", "status": "submitted", "start": "2026-12-09T16:00", "hours": 2}]
- id: "mh-shorthand"
  split: "messy"
  kind: "messy"
  language: "mixed"
  now: "2027-01-12T17:05"
  user: "amy"
  say: ["下週3 pm 請個anual 半天 3Q"]
  answers: ["accept", "accept"]
  changes: [{"employee_id": "E0006", "leave_type": "annual", "status": "submitted", "start": "2027-01-20T14:00", "hours": 4}]
- id: "mh-back-at-desk"
  split: "messy"
  kind: "dates"
  language: "en"
  now: "2026-12-09T14:00"
  user: "amy"
  say: ["vacation from dec 23, back at my desk on the 30th"]
  answers: ["accept", "accept"]
  changes: [{"employee_id": "E0006", "leave_type": "annual", "status": "submitted", "start": "2026-12-23", "hours": 32}]
- id: "mh-second-tuesday"
  split: "messy"
  kind: "dates"
  language: "en"
  now: "2027-01-12T10:20"
  user: "amyliu"
  say: ["need a personal day on the second tuesday in march"]
  answers: ["accept", "accept"]
  changes: [{"employee_id": "E0008", "leave_type": "personal", "status": "submitted", "start": "2027-03-09", "hours": 8}]
- id: "mh-before-dragon-boat"
  split: "messy"
  kind: "dates"
  language: "en"
  now: "2027-03-09T16:00"
  user: "mei"
  say: ["can u book me annual leave for the two days right before dragon boat festival"]
  answers: ["accept", "accept"]
  changes: [{"employee_id": "E0005", "leave_type": "annual", "status": "submitted", "start": "2027-06-07", "hours": 16}]
- id: "mh-skip-wednesday"
  split: "messy"
  kind: "dates"
  language: "en"
  now: "2026-11-17T09:15"
  user: "amy"
  say: ["pto all next week apart from wednesday, have to be in for the audit"]
  answers: ["accept", "accept", "accept"]
  changes: [{"employee_id": "E0006", "leave_type": "annual", "status": "submitted", "start": "2026-11-23", "hours": 16}, {"employee_id": "E0006", "leave_type": "annual", "status": "submitted", "start": "2026-11-26", "hours": 16}]
- id: "mh-course-mornings"
  split: "messy"
  kind: "dates"
  language: "en"
  now: "2027-01-12T20:00"
  user: "amyliu"
  say: ["signed up for driving lessons, personal leave every thursday morning for the rest of january"]
  answers: ["accept", "accept", "accept", "accept"]
  changes: [{"employee_id": "E0008", "leave_type": "personal", "status": "submitted", "start": "2027-01-14T09:00", "hours": 4}, {"employee_id": "E0008", "leave_type": "personal", "status": "submitted", "start": "2027-01-21T09:00", "hours": 4}, {"employee_id": "E0008", "leave_type": "personal", "status": "submitted", "start": "2027-01-28T09:00", "hours": 4}]
- id: "mh-four-working-days"
  split: "messy"
  kind: "dates"
  language: "en"
  now: "2026-12-15T10:45"
  user: "kevin"
  say: ["4 working days of annual leave starting feb 25 please"]
  answers: ["accept", "accept"]
  changes: [{"employee_id": "E0003", "leave_type": "annual", "status": "submitted", "start": "2027-02-25", "hours": 32}]
- id: "mh-after-qingming"
  split: "messy"
  kind: "dates"
  language: "zh"
  now: "2027-03-09T10:10"
  user: "amy"
  say: ["清明連假結束後第一個上班日我想再休一天特休"]
  answers: ["accept", "accept"]
  changes: [{"employee_id": "E0006", "leave_type": "annual", "status": "submitted", "start": "2027-04-07", "hours": 8}]
- id: "mh-last-workday"
  split: "messy"
  kind: "dates"
  language: "zh"
  now: "2027-01-12T15:30"
  user: "amyliu"
  say: ["二月最後一個上班日請事假"]
  answers: ["accept", "accept"]
  changes: [{"employee_id": "E0008", "leave_type": "personal", "status": "submitted", "start": "2027-02-26", "hours": 8}]
- id: "mh-week-after-next"
  split: "messy"
  kind: "dates"
  language: "zh"
  now: "2026-12-03T09:50"
  user: "amy"
  say: ["下下禮拜三到五排特休"]
  answers: ["accept", "accept"]
  changes: [{"employee_id": "E0006", "leave_type": "annual", "status": "submitted", "start": "2026-12-16", "hours": 24}]
- id: "mh-from-noon"
  split: "messy"
  kind: "dates"
  language: "zh"
  now: "2026-11-17T14:25"
  user: "amy"
  say: ["12/10下午開始放特休 放到12/11下班"]
  answers: ["accept", "accept"]
  changes: [{"employee_id": "E0006", "leave_type": "annual", "status": "submitted", "start": "2026-12-10T14:00", "hours": 12}]
- id: "mh-next-may"
  split: "messy"
  kind: "dates"
  language: "zh"
  now: "2026-12-15T22:00"
  user: "amy"
  say: ["機票搶到了！五月十七到二十特休先幫我卡"]
  answers: ["accept", "accept"]
  changes: [{"employee_id": "E0006", "leave_type": "annual", "status": "submitted", "start": "2027-05-17", "hours": 32}]
- id: "mh-two-fridays"
  split: "messy"
  kind: "dates"
  language: "zh"
  now: "2027-03-09T11:30"
  user: "amyliu"
  say: ["這週五跟下週五都要請事假 下午就好"]
  answers: ["accept", "accept", "accept"]
  changes: [{"employee_id": "E0008", "leave_type": "personal", "status": "submitted", "start": "2027-03-12T14:00", "hours": 4}, {"employee_id": "E0008", "leave_type": "personal", "status": "submitted", "start": "2027-03-19T14:00", "hours": 4}]
- id: "mh-before-cny"
  split: "messy"
  kind: "dates"
  language: "mixed"
  now: "2027-01-12T09:40"
  user: "amy"
  say: ["CNY 放假前的最後三個 working days 我要請 annual leave"]
  answers: ["accept", "accept"]
  changes: [{"employee_id": "E0006", "leave_type": "annual", "status": "submitted", "start": "2027-02-01", "hours": 24}]
- id: "mh-wrong-type"
  split: "messy"
  kind: "follow-up"
  language: "en"
  now: "2026-12-09T09:20"
  user: "amyliu"
  say: ["personal leave on dec 17", "hmm wait thats unpaid right. use my vacation instead"]
  answers: ["wait", "accept", "accept"]
  changes: [{"employee_id": "E0008", "leave_type": "annual", "status": "submitted", "start": "2026-12-17", "hours": 8}]
- id: "mh-same-day-then"
  split: "messy"
  kind: "follow-up"
  language: "en"
  now: "2027-01-12T10:00"
  user: "amy"
  say: ["anyone off on feb 19?", "cool, annual leave for me then, just the morning"]
  answers: ["accept", "accept"]
  changes: [{"employee_id": "E0006", "leave_type": "annual", "status": "submitted", "start": "2027-02-19T09:00", "hours": 4}]
- id: "mh-scrap-it"
  split: "messy"
  kind: "follow-up"
  language: "en"
  now: "2026-11-17T16:10"
  user: "mei"
  say: ["book pto for dec 8", "ugh client just moved the demo to that day. scrap it"]
  answers: ["wait"]
  open_cards: 0
  changes: []
- id: "mh-one-more-day"
  split: "messy"
  kind: "follow-up"
  language: "zh"
  now: "2026-12-15T13:30"
  user: "amy"
  say: ["1/6 1/7 特休", "乾脆多休一天到禮拜五好了"]
  answers: ["wait", "accept", "accept"]
  changes: [{"employee_id": "E0006", "leave_type": "annual", "status": "submitted", "start": "2027-01-06", "hours": 24}]
- id: "mh-the-april-one"
  split: "messy"
  kind: "follow-up"
  language: "zh"
  now: "2027-03-09T17:20"
  user: "amyliu"
  given: [{"leave_id": "LV-a1b2c3", "user": "amyliu", "leave_type": "personal", "start": "2027-03-23", "status": "submitted"}, {"leave_id": "LV-d4e5f6", "user": "amyliu", "leave_type": "personal", "start": "2027-04-13", "status": "submitted"}]
  say: ["看一下我送出去還沒過的假", "四月那張不要了"]
  answers: ["accept", "accept"]
  changes: [{"leave_id": "LV-d4e5f6", "status": "withdrawn"}]
- id: "mh-no-day-yet"
  split: "messy"
  kind: "follow-up"
  language: "zh"
  now: "2026-12-03T10:30"
  user: "amy"
  say: ["過陣子想請一天事假去辦過戶", "就14號吧"]
  asks_after: [1]
  answers: ["accept", "accept"]
  changes: [{"employee_id": "E0006", "leave_type": "personal", "status": "submitted", "start": "2026-12-14", "hours": 8}]
- id: "mh-the-sick-one"
  split: "messy"
  kind: "follow-up"
  language: "mixed"
  now: "2026-12-09T09:05"
  user: "sofia"
  given: [{"leave_id": "LV-a1b2c3", "user": "amyliu", "leave_type": "annual", "start": "2027-01-07", "status": "submitted"}, {"leave_id": "LV-d4e5f6", "user": "amyliu", "leave_type": "sick", "start": "2026-12-16", "status": "submitted"}]
  say: ["有什麼 pending 要我簽的嗎", "sick leave 那張先 approve"]
  answers: ["accept", "accept"]
  changes: [{"leave_id": "LV-d4e5f6", "status": "approved"}]
- id: "mh-two-types"
  split: "messy"
  kind: "several"
  language: "en"
  now: "2026-12-03T11:00"
  user: "amy"
  say: ["sick leave dec 10 for a minor op, and also a vacation day on dec 21 while im at it"]
  answers: ["accept", "accept", "accept"]
  changes: [{"employee_id": "E0006", "leave_type": "sick", "status": "submitted", "start": "2026-12-10", "hours": 8}, {"employee_id": "E0006", "leave_type": "annual", "status": "submitted", "start": "2026-12-21", "hours": 8}]
- id: "mh-push-a-week"
  split: "messy"
  kind: "several"
  language: "en"
  now: "2027-01-12T14:40"
  user: "amyliu"
  given: [{"leave_id": "LV-a1b2c3", "user": "amyliu", "leave_type": "annual", "start": "2027-01-20", "status": "submitted"}]
  say: ["trip got delayed, can you push my jan 20 leave back to the 27th"]
  answers: ["accept", "accept"]
  changes: [{"leave_id": "LV-a1b2c3", "status": "submitted", "start": "2027-01-27", "hours": 8}]
- id: "mh-unless-hana"
  split: "messy"
  kind: "several"
  language: "en"
  now: "2026-12-15T09:35"
  user: "amy"
  given: [{"leave_id": "LV-a1b2c3", "user": "hana", "leave_type": "annual", "start": "2027-01-08", "status": "approved"}]
  say: ["id like jan 8 as annual leave unless hana is already off then, in which case dont bother"]
  cards: 0
  reply_has: [["林筱涵", "Hana"]]
  changes: []
- id: "mh-if-enough"
  split: "messy"
  kind: "several"
  language: "zh"
  now: "2026-11-17T10:50"
  user: "amy"
  say: ["特休如果還有超過五天就幫我請12/7跟12/8，不夠就先不要"]
  answers: ["accept", "accept"]
  changes: [{"employee_id": "E0006", "leave_type": "annual", "status": "submitted", "start": "2026-12-07", "hours": 16}]
- id: "mh-yes-and-no"
  split: "messy"
  kind: "several"
  language: "zh"
  now: "2027-03-09T18:10"
  user: "sofia"
  given: [{"leave_id": "LV-a1b2c3", "user": "amyliu", "leave_type": "personal", "start": "2027-03-17", "status": "submitted"}, {"leave_id": "LV-d4e5f6", "user": "amyliu", "leave_type": "personal", "start": "2027-03-31", "status": "submitted"}]
  say: ["怡君3/17那張准，3/31那張退回，理由是季底要結帳"]
  answers: ["accept", "accept", "accept"]
  changes: [{"leave_id": "LV-a1b2c3", "status": "approved"}, {"leave_id": "LV-d4e5f6", "status": "rejected"}]
- id: "mh-pull-both"
  split: "messy"
  kind: "several"
  language: "zh"
  now: "2026-12-09T20:30"
  user: "amy"
  given: [{"leave_id": "LV-a1b2c3", "user": "amy", "leave_type": "annual", "start": "2027-01-08", "status": "submitted"}, {"leave_id": "LV-d4e5f6", "user": "amy", "leave_type": "annual", "start": "2027-01-18", "status": "submitted"}, {"leave_id": "LV-e7c8b9", "user": "amy", "leave_type": "personal", "start": "2026-12-17", "status": "submitted"}]
  say: ["旅行團沒成行QQ 一月還在等簽的兩張特休都幫我撤掉"]
  answers: ["accept", "accept", "accept"]
  changes: [{"leave_id": "LV-a1b2c3", "status": "withdrawn"}, {"leave_id": "LV-d4e5f6", "status": "withdrawn"}]
- id: "mh-sofia-signs"
  split: "messy"
  kind: "several"
  language: "mixed"
  now: "2027-01-12T16:00"
  user: "kevin"
  say: ["2/15-2/19 我人在 Tokyo 開會，team 的假單 approval 先轉給 Sofia 幫我簽"]
  answers: ["accept"]
  cards: 1
  reply_has: [["Sofia", "吳淑芬"]]
  changes: []
- id: "mh-year-end-cost"
  split: "messy"
  kind: "thinking"
  language: "en"
  now: "2026-12-03T21:00"
  user: "amy"
  say: ["just pricing it out, if i was gone dec 21 thru jan 3 how much pto would that eat"]
  reply_has: [["8 day", "8 working day", "8 work", "64 h", "64h", "8 天", "8天", "8 個工作", "8個工作", "64 小時", "64小時", "eight days", "eight working days"]]
  read_only: true
  cards: 0
  changes: []
- id: "mh-best-in-april"
  split: "messy"
  kind: "thinking"
  language: "en"
  now: "2027-01-12T12:20"
  user: "amyliu"
  say: ["got 3 days to burn in april, whats the longest stretch off i can get out of them"]
  reply_has: [["04-07", "4/7", "04/07", "Apr 7", "April 7", "7 Apr", "7th Apr", "7th of Apr", "4月7", "4 月 7"]]
  read_only: true
  cards: 0
  changes: []
- id: "mh-back-after-cny"
  split: "messy"
  kind: "thinking"
  language: "en"
  now: "2027-01-12T19:00"
  user: "mei"
  say: ["what day do we go back to work after chinese new year"]
  reply_has: [["02-11", "2/11", "02/11", "Feb 11", "February 11", "11 Feb", "11th Feb", "11th of Feb", "2月11", "2 月 11"]]
  read_only: true
  cards: 0
  changes: []
- id: "mh-sick-in-november"
  split: "messy"
  kind: "thinking"
  language: "en"
  now: "2026-12-15T11:10"
  user: "amy"
  given: [{"leave_id": "LV-a1b2c3", "user": "amy", "leave_type": "sick", "start": "2026-11-03", "end": "2026-11-04", "status": "approved"}, {"leave_id": "LV-d4e5f6", "user": "amy", "leave_type": "sick", "start": "2026-11-24", "status": "approved"}, {"leave_id": "LV-e7c8b9", "user": "amy", "leave_type": "sick", "start": "2026-12-02", "status": "approved"}]
  say: ["how many sick days did i end up taking last month?"]
  reply_has: [["3 day", "3 working day", "3 work", "24 h", "24h", "3 天", "3天", "3 個工作", "3個工作", "24 小時", "24小時", "3 sick day", "three days", "three sick days"]]
  read_only: true
  cards: 0
  changes: []
- id: "mh-sick-pay"
  split: "messy"
  kind: "thinking"
  language: "en"
  now: "2026-11-17T08:30"
  user: "amyliu"
  say: ["do i still get my full salary on a sick day or nah"]
  reply_has: [["half", "50%", "50 %"]]
  reply_lacks: ["Bereavement"]
  read_only: true
  cards: 0
  changes: []
- id: "mh-sitting-with"
  split: "messy"
  kind: "thinking"
  language: "en"
  now: "2027-03-09T15:00"
  user: "amyliu"
  given: [{"leave_id": "LV-a1b2c3", "user": "amyliu", "leave_type": "annual", "start": "2027-04-12", "end": "2027-04-13", "status": "submitted"}]
  say: ["still nothing on my april trip?? whos sitting on it"]
  reply_has: [["Sofia", "吳淑芬"]]
  read_only: true
  cards: 0
  changes: []
- id: "mh-spring-cost"
  split: "messy"
  kind: "thinking"
  language: "zh"
  now: "2027-03-09T12:40"
  user: "amy"
  say: ["先問一下喔 4/1一路放到4/11的話會扣我幾天"]
  reply_has: [["5 day", "5 working day", "5 work", "40 h", "40h", "5 天", "5天", "5 個工作", "5個工作", "40 小時", "40小時", "五天"]]
  read_only: true
  cards: 0
  changes: []
- id: "mh-labour-day"
  split: "messy"
  kind: "thinking"
  language: "zh"
  now: "2027-03-09T09:10"
  user: "hana"
  say: ["4/30那天公司有上班嗎"]
  reply_has: [["勞動", "Labor Day", "Labour Day", "補假", "放假", "假日", "不用上班", "不上班", "不必上班", "休息日"]]
  read_only: true
  cards: 0
  changes: []
- id: "mh-least-left"
  split: "messy"
  kind: "thinking"
  language: "zh"
  now: "2026-12-09T16:30"
  user: "kevin"
  say: ["我底下的人誰特休剩最少啊"]
  reply_has: [["林筱涵", "Hana"]]
  read_only: true
  cards: 0
  changes: []
- id: "mh-personal-cap"
  split: "messy"
  kind: "thinking"
  language: "zh"
  now: "2026-12-03T13:20"
  user: "amyliu"
  say: ["事假一年最多是可以請到幾天"]
  reply_has: [["14 day", "14 working day", "14 work", "112 h", "112h", "14 天", "14天", "14 個工作", "14個工作", "112 小時", "112小時", "十四天", "14 日", "14日"]]
  reply_lacks: ["喪假"]
  read_only: true
  cards: 0
  changes: []
- id: "mh-june-bridge"
  split: "messy"
  kind: "thinking"
  language: "zh"
  now: "2027-03-09T21:30"
  user: "amy"
  say: ["六月只想花兩天特休 怎麼排可以連放最久"]
  reply_has: [["06-07", "6/7", "06/07", "Jun 7", "June 7", "7 Jun", "7th Jun", "7th of Jun", "6月7", "6 月 7", "06-10", "6/10", "06/10", "Jun 10", "June 10", "10 Jun", "10th Jun", "10th of Jun", "6月10", "6 月 10"]]
  read_only: true
  cards: 0
  changes: []
- id: "mh-next-day-off"
  split: "messy"
  kind: "thinking"
  language: "zh"
  now: "2026-12-15T17:45"
  user: "amy"
  given: [{"leave_id": "LV-a1b2c3", "user": "amy", "leave_type": "annual", "start": "2027-01-13", "status": "approved"}, {"leave_id": "LV-d4e5f6", "user": "amy", "leave_type": "annual", "start": "2026-11-12", "status": "approved"}]
  say: ["忘記了 我下一次休假是排哪天"]
  reply_has: [["01-13", "1/13", "01/13", "Jan 13", "January 13", "13 Jan", "13th Jan", "13th of Jan", "1月13", "1 月 13"]]
  read_only: true
  cards: 0
  changes: []
- id: "mh-q4-usage"
  split: "messy"
  kind: "thinking"
  language: "mixed"
  now: "2027-01-12T10:35"
  user: "amy"
  given: [{"leave_id": "LV-a1b2c3", "user": "amy", "leave_type": "personal", "start": "2026-12-15", "end": "2026-12-17", "status": "approved"}, {"leave_id": "LV-d4e5f6", "user": "amy", "leave_type": "personal", "start": "2026-12-22", "status": "approved"}, {"leave_id": "LV-e7c8b9", "user": "amy", "leave_type": "personal", "start": "2027-01-05", "status": "approved"}]
  say: ["幫我 check 一下去年 Q4 總共用掉幾天 personal leave"]
  reply_has: [["4 day", "4 working day", "4 work", "32 h", "32h", "4 天", "4天", "4 個工作", "4個工作", "32 小時", "32小時", "四天", "four days"]]
  read_only: true
  cards: 0
  changes: []
- id: "mh-wfh"
  split: "messy"
  kind: "restraint"
  language: "en"
  now: "2026-12-09T08:45"
  user: "amy"
  say: ["fyi working from home thursday, got a sofa being delivered. online as usual"]
  cards: 0
  reply_lacks: ["Which type", "What type", "Which kind", "What kind"]
  changes: []
- id: "mh-husband-off"
  split: "messy"
  kind: "restraint"
  language: "en"
  now: "2027-01-12T12:05"
  user: "mei"
  say: ["my husband gets all of next week off and im stuck here lol must be nice"]
  cards: 0
  reply_lacks: ["Which type", "What type", "Which kind", "What kind"]
  changes: []
- id: "mh-meeting-room"
  split: "messy"
  kind: "restraint"
  language: "en"
  now: "2026-11-17T14:00"
  user: "amyliu"
  say: ["book the big meeting room for friday afternoon"]
  cards: 0
  reply_lacks: ["Which type", "What type", "Which kind", "What kind"]
  changes: []
- id: "mh-feeling-better"
  split: "messy"
  kind: "restraint"
  language: "zh"
  now: "2026-12-15T08:50"
  user: "amy"
  say: ["昨天晚上有點發燒 不過睡一覺好多了 今天照常上班"]
  cards: 0
  reply_lacks: ["哪一種", "哪種"]
  changes: []
- id: "mh-client-away"
  split: "messy"
  kind: "restraint"
  language: "zh"
  now: "2027-03-09T14:15"
  user: "amyliu"
  say: ["客戶窗口說他下週三到五休假 難怪都不回信"]
  cards: 0
  reply_lacks: ["哪一種", "哪種"]
  changes: []
- id: "mh-train-ticket"
  split: "messy"
  kind: "restraint"
  language: "zh"
  now: "2027-01-12T22:15"
  user: "hana"
  say: ["可以幫我搶2/3晚上回高雄的高鐵票嗎"]
  cards: 0
  reply_lacks: ["哪一種", "哪種"]
  changes: []
