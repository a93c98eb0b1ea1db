export default {
  lead: "Foighne: sin seanainm an chluiche seo, agus an chuid is mó dá bhfuil de dhíth lena bhuachan.",
  contents: "Clár ábhair",
  back: "Ar ais go dtí an bord",
  play: "Conas imirt",
  "play.1":
    "Roghnaigh tarraing 1 (níos éasca) nó tarraing 3 (clasaiceach agus níos deacra), agus ansin Cluiche nua. Má tá Inbhuaite ar siúl, ní bhfaighidh tú ach dáiltí is féidir a bhuachan.",
  "play.2":
    "Tapáil nó cliceáil cárta agus rachaidh sé go dtí an áit is fearr dó: a bhunsraith más féidir, nó colún mura féidir.",
  "play.3":
    "Tarraing cárta chun a áit a roghnú tú féin. Lasann na háiteanna ar féidir leis dul. Mura maith leat a bheith ag tarraingt, cuir “Tapáil le cárta a thógáil” ar siúl sna Socruithe.",
  "play.4":
    "Tapáil an stoc chun é a iompú. Nuair a bhíonn sé folamh, iompaíonn ↻ an dramhaíl ar ais.",
  "play.5":
    "Tógann Cealaigh gluaiseacht siar, chomh fada leis an dáileadh, agus imríonn Athdhéan arís í. Cealaíonn Atosaigh, sa roghchlár, gach rud in éineacht; leanann an clog air.",
  "play.6":
    "Tagann Críochnaigh go huathoibríoch aníos nuair nach bhfuil cárta aghaidh síos in aon cholún agus an stoc folamh. I dtarraing 3, is féidir le cártaí ar an dramhaíl an bealach a bhacadh fós, mar sin ní thagann an cnaipe go dtí go n-aimsítear bealach leis na 52 cárta a thabhairt abhaile.",
  "play.7":
    "Taispeánann Leid gluaiseacht a thabharfaidh chun bua thú. Tá “An féidir liom buachan fós?” sa roghchlár, agus is féidir leis tú a thabhairt siar go dtí an áit dheireanach a raibh an bua indéanta.",
  rules: "Rialacha Klondike",
  "rules.1":
    "Tá 52 cárta sa deic. Tá idir cárta amháin agus seacht gcárta i ngach ceann de na seacht gcolún, agus gan ach an ceann uachtarach aghaidh suas. Is iad na 24 cárta eile an stoc.",
  "rules.2":
    "Buann tú trí cheithre bhunsraith a thógáil, ceann do gach culaith, ón ás go dtí an rí.",
  "rules.3":
    "Tógtar na colúin anuas, dearg agus dubh gach re seal: téann sé dearg ar sheacht dubh. Bogann aon chárta atá aghaidh suas in éineacht leis na cártaí go léir atá air.",
  "rules.4": "Ní líonann ach rí, agus a bhfuil air, colún folamh.",
  "rules.5": "Iompaíonn cárta atá aghaidh síos as féin nuair a nochtar é.",
  "rules.6": "Is féidir le cárta uachtarach bunsraithe teacht ar ais go colún.",
  "rules.7":
    "Nuair a iompaítear an stoc leagtar cárta amháin, nó suas le trí cinn, ar an dramhaíl. Ní féidir ach an ceann uachtarach a imirt. Is féidir leat dul tríd an stoc chomh minic agus is mian leat.",
  "rules.8":
    "Scór: 5 ar chárta ón dramhaíl go colún, 5 ar chárta a iompaítear, 10 ar chárta go bunsraith, agus baintear 15 as ceann a thógtar ar ais. Cosnaíonn sé 100 an dramhaíl a iompú ar ais i dtarraing 1, agus 20 ón gceathrú huair i dtarraing 3. Le bua a thóg níos mó ná 30 soicind, faigheann tú 700,000 roinnte ar líon na soicindí.",
  keyboard: "Imirt leis an méarchlár",
  "keyboard.1":
    "Is féidir an cluiche ar fad a imirt leis an méarchlár, agus de réir na cluaise le léitheoir scáileáin. Léitear amach gluaiseachtaí, cártaí a iompaítear agus diúltuithe; ní labhraíonn an clog ach nuair a iarrtar air.",
  "keyboard.2":
    "Is féidir na litreacha agus na digití a mhúchadh sna Socruithe. Ar Mac, déanann ⌘ gnó Ctrl.",
  "keyboard.3": "I rás, léann L amach áiteanna na n-imreoirí.",
  keys: "Eochracha",
  does: "A ndéanann siad",
  "cap.Space": "Spásbharra",
  "cap.Escape": "Esc",
  "cap.ArrowLeft": "←",
  "cap.ArrowRight": "→",
  "cap.ArrowUp": "↑",
  "cap.ArrowDown": "↓",
  "key.next": "Téigh ó chárta go cárta. Le cárta tógtha, téigh ó charn go carn.",
  "key.send": "Cuir an cárta go dtí an áit is fearr dó, nó iompaigh an stoc.",
  "key.pick": "Tóg an cárta nó leag síos é, nó iompaigh an stoc.",
  "key.cancel": "Cuir an cárta ar ais.",
  "key.across": "Téigh go dtí an carn roimhe nó an chéad charn eile.",
  "key.along": "Téigh suas nó síos colún.",
  "key.column": "Téigh go dtí an colún sin, nó leag an cárta síos ann.",
  "key.home": "Téigh go dtí na bunsraitheanna, nó leag an cárta síos ann.",
  "key.waste": "Téigh go dtí an dramhaíl.",
  "key.turn": "Iompaigh an stoc.",
  "key.undo": "Cealaigh.",
  "key.redo": "Athdhéan.",
  "key.hint": "Iarr leid.",
  "key.finish": "Críochnaigh go huathoibríoch.",
  "key.pause": "Glac sos, nó lean ar aghaidh.",
  "key.deal": "Cluiche nua.",
  "key.readTable": "Léigh amach an bord.",
  "key.readPile": "Léigh amach an carn seo.",
  "key.readTime": "Abair an t-am agus na gluaiseachtaí.",
  "key.help": "Taispeáin na heochracha seo.",
  strategy: "Leideanna straitéise",
  "strategy.1": "Nocht na cártaí atá aghaidh síos ar dtús, go háirithe sna colúin fhada.",
  "strategy.2": "Ná folmhaigh colún go dtí go mbeidh rí réidh agat dó.",
  "strategy.3":
    "Cuir na hásanna agus na dónna abhaile láithreach. Smaoinigh sula gcuireann tú cúig nó sé abhaile: seans go mbeidh siad uait chun cártaí níos ísle den dath eile a choinneáil.",
  "strategy.4":
    "I dtarraing 3, ní shroicheann tú ach gach tríú cárta ar do bhealach tríd an stoc, agus athraíonn gach cárta a imríonn tú ón dramhaíl cé na cinn iad.",
  "strategy.5": "Úsáid Cealaigh chun bealach a thriail. Ní chosnaíonn sé ach am.",
  "strategy.6":
    "Ní féidir gach dáileadh a bhuachan. Agus gach cárta ar eolas, is féidir thart ar 82% a bhuachan i dtarraing 3 agus 90% i dtarraing 1; níos lú ná sin san fhíorimirt.",
  ranking: "Cad a rangaítear",
  "ranking.1":
    "An té a bhfuil síol dáilte aige, tá gach cárta ar eolas aige, mar sin ní shroicheann ach dáiltí rúnda na cláir ceannairí. Rangaítear dáileadh a roghnaigh tú féin ar a chlár féin, mar chleachtadh.",
  "ranking.2":
    "Ritheann an t-am rangaithe ón gcéad ghluaiseacht go dtí an ceann deireanach, sosanna san áireamh. Bíonn cead cealaithe agat i gcónaí.",
  "ranking.3":
    "Má iarrann tú leid, nó má fhiafraíonn tú an féidir leat buachan fós, baintear an cluiche de na cláir ceannairí. Insítear duit roimh ré.",
  saved: "Do chuid cluichí",
  "saved.1":
    "Bíonn an cluiche atá ar siúl sábháilte i gcónaí: dún an cluaisín, tar ar ais, agus lean ort. Coinnítear do chuid torthaí ar an bhfreastalaí agus iad ceangailte leis an mbrabhsálaí seo. Faoi M’imreoir is féidir leat iad a thabhairt go gléas eile, a easpórtáil nó a scriosadh.",
  "saved.2":
    "Má theipeann ar an líonra, fanann do chluiche leat, agus is féidir leat imirt as líne idir an dá linn. Áirítear cluiche as líne nuair a fhilleann an líonra, ach ní áirítear riamh é don am is fearr ná do chlár ceannairí.",
  history: "Stair ghearr",
  "history.1":
    "Tá cluichí foighne á n-imirt san Eoraip ó dheireadh an 18ú haois, agus is é “patience” a thugtar orthu fós i mBéarla na Breataine agus sa Fhraincis. Tá an ceann seo ainmnithe as an Klondike, áit a raibh ruathar óir Yukon ag deireadh na 1890idí.",
  "history.2":
    "Tháinig leagan Wes Cherry le Windows 3.0 sa bhliain 1990. Mhúin sé do dhaoine conas rudaí a tharraingt le luch, agus chuir sé cáil ar an gcluiche.",
};
