select * from {{ ref('draws') }} where study = 'bad'
