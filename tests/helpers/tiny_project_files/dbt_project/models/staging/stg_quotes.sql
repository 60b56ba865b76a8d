select date from {{ source('ingested', 'quotes') }}
